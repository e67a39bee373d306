"""One file with a hunter's sheet, casebook and recaps, for the week between two nights."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from campaigns.core.access.file_work import file_work
from campaigns.core.access.responses import seated, show, visit_context
from campaigns.core.access.visits import Visit
from campaigns.core.index.reader import Reader
from campaigns.core.state.pieces import Hunter
from campaigns.transfer.exporting import file_name
from campaigns.transfer.take_home import messages_of, recaps_of, shelves_of, standing_alone
from campaigns.transfer.views import archive_turn


@file_work(slow=True)
@require_safe
@seated
def take_home(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not (hunter := visit.table.find(Hunter, visit.viewer.hunter)):
        raise Http404("Only a hunter’s page has a file to take home.")
    reader = Reader(visit.table, visit.viewer)
    with archive_turn():
        context = {"hunter": hunter, "shelves": shelves_of(reader), "recaps": recaps_of(reader)}
        context["messages"] = messages_of(reader)
        page = show(request, "transfer/take_home/page.html", visit_context(visit) | context)
        html = standing_alone(reader, page.content.decode())
    name = file_name(f"{hunter.name}, {visit.table.name}", ".html")
    return HttpResponse(html, headers={"Content-Disposition": content_disposition_header(True, name)})
