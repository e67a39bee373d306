from django.urls import include, path

from campaigns.views import (
    acting,
    casebook,
    history,
    home,
    hosting,
    lobby,
    pages,
    recap,
    reference,
    safety,
    take_home,
    transfer,
    tv,
    vault,
)

# All at one depth under a page, so that a region's relative addresses work from every one of them.
under_a_page = [
    path("", pages.page, name="page"),
    path("do-<slug:name>", acting.act, name="act"),
    path("poll", pages.poll, name="poll"),
    path("log", history.history, name="log"),
    path("recap", recap.recap, name="recap"),
    path("casebook", casebook.casebook, name="casebook"),
    path("rules", reference.rules_at_the_table),
    path("titles", casebook.titles, name="titles"),
    path("print", history.print_sheet, name="print"),
    path("take-home", take_home.take_home, name="take-home"),
    path("picture-<slug:key>", pages.picture, name="picture"),
    path("screen", pages.open_screen, name="open-screen"),
    path("new-hunter", lobby.prepare_hunter, name="prepare-hunter"),
    path("export", transfer.export_campaign, name="export"),
    path("export-notes", vault.export_notes, name="export-notes"),
    path("import-notes", vault.import_notes_page, name="import-notes"),
    path("export-hunter", transfer.export_hunter, name="export-hunter"),
    path("import-hunter", transfer.import_free_hunter, name="import-free-hunter"),
]

# Under the invite's own address, and under one without a secret for those who have a seat.
at_the_door = [
    path("", lobby.lobby, name="lobby"),
    path("take", lobby.take_hunter),
    path("claim", lobby.claim_hunter),
    path("new-hunter", lobby.make_own_hunter),
    path("import-hunter", transfer.import_own_hunter),
]

urlpatterns = [
    path("t/<slug:seat>/<slug:hunter>/", include(under_a_page)),
    path("t/<slug:seat>/", include(under_a_page)),
    path("", home.home, name="home"),
    path("host/<slug:secret>/", hosting.open_hosts_link, name="host"),
    path("demo/<slug:game>/", home.demo, name="demo"),
    path("import/", transfer.import_campaign, name="import-campaign"),
    path("import", transfer.import_campaign),
    path("tv", tv.tv, name="tv"),
    path("tv/", tv.tv),
    path("s/<slug:secret>/", pages.open_seat, name="open-seat"),
    path("join/<slug:secret>/", lobby.join, name="join"),
    path("join/<slug:secret>/<slug:campaign>/", include(at_the_door)),
    path("c/<slug:campaign>/", include(at_the_door)),
    path("c/<slug:campaign>/x-card", safety.x_card, name="x-card"),
    path("c/<slug:campaign>/lines", safety.add_limit, name="add-limit"),
    path("rules/<slug:game>/", reference.rules_page, name="rules"),
]
