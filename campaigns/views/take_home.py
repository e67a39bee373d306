"""One file with a hunter's sheet, casebook and recaps, for the week between two nights."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from campaigns.casebook.reader import Reader
from campaigns.display import keepsake
from campaigns.seating.access import Visit
from campaigns.state.pieces import Hunter
from campaigns.transfer.exporting import file_name
from campaigns.views.seated import seated, show, visit_context
from campaigns.views.transfer import archive_turn


@require_safe
@seated
def take_home(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not (hunter := visit.table.find(Hunter, visit.viewer.hunter)):
        raise Http404("Only a hunter’s page has a file to take home.")
    reader = Reader(visit.table, visit.viewer)
    with archive_turn():
        context = {"hunter": hunter, "shelves": keepsake.shelves_of(reader), "recaps": keepsake.recaps_of(reader)}
        context["messages"] = keepsake.messages_of(reader)
        page = show(request, "take_home/page.html", visit_context(visit) | context)
        html = keepsake.standing_alone(reader, page.content.decode())
    name = file_name(f"{hunter.name}, {visit.table.name}", ".html")
    return HttpResponse(html, headers={"Content-Disposition": content_disposition_header(True, name)})
