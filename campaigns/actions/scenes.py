"""Preparing, starting and ending scenes."""

from campaigns.actions.base import Action, Panel, action
from campaigns.actions.chapters import turn_chapter
from campaigns.actions.editing import EditAction, under
from campaigns.actions.pictures import picture_button
from campaigns.actions.rounds import stop_rounds
from campaigns.basics.refusals import AlreadyDone
from campaigns.forms.fields import NameField, Pick, ProseField, Switch, same
from campaigns.journal import kinds
from campaigns.journal.change import Change
from campaigns.state.notices import Button
from campaigns.state.pieces import SITUATIONS, Scene


def start_scene(change: Change, scene: Scene) -> None:
    """One scene is open at a time, so this ends any other."""
    entry = change.log(kinds.SCENE_START, scene.title, detail=scene.named_situation)
    entry.scene = scene.title
    turn_chapter(change, closing=bool(change.table.scene))
    if change.table.scene:
        stop_rounds(change)
    change.set(change.table.stage, "scene", scene.key)
    change.set(scene, "played", True)


@action("scenes")
class Scenes(Panel):
    template = "dialogs/scenes.html"
    title = "Scenes"

    def prepare(self) -> None:
        self.scenes = sorted(self.table.all(Scene), key=lambda scene: scene.played)


@action("edit-scene")
class EditScene(EditAction):
    def prepare(self) -> None:
        is_new = "scene" not in self.args
        self.title = "New scene" if is_new else "Edit the scene"
        scene = Scene(title="?", challenge=self.game.challenge_type()) if is_new else self.subject(Scene)
        fields = {
            "title": NameField("Title"),
            "situation": Pick("Kind", same(SITUATIONS)),
            **under("challenge", self.game.challenge_fields()),
            "description": ProseField("Description", 3, help_text="Everyone sees this. Markdown works."),
            "notes": ProseField("Notes", 4, help_text="Only you see these. Markdown works."),
        }
        self.edit(scene, fields, is_new=is_new, blank="title")
        if is_new:
            self.fields["start"] = Switch("Start it now")

    def buttons(self) -> list[Button]:
        about = {"scene": self.piece.key}
        return [] if self.is_new else [picture_button(about), Button("Remove", "remove", about, style="quiet")]

    def perform(self, change: Change) -> None:
        title = self.edited().model_dump()["title"]
        starts = self.cleaned_data.get("start") and self.piece.key != self.table.stage.scene
        if self.changes or not starts:
            text = f"{'Prepared' if self.is_new else 'Changed'} the scene “{title}”"
            self.record(change, kinds.SCENE, text)
        if starts:
            start_scene(change, change.table.get(Scene, self.piece.key))


@action("start-scene")
class StartScene(Action):
    title = submit = "Start the scene"

    def perform(self, change: Change) -> None:
        scene = self.subject(Scene)
        if scene.key == self.table.stage.scene:
            raise AlreadyDone("That scene has started.")
        start_scene(change, scene)


@action("end-scene")
class EndScene(Action):
    title = submit = "End the scene"

    def perform(self, change: Change) -> None:
        if not (scene := self.table.scene):
            raise AlreadyDone("No scene is open.")
        if self.args.get("scene", scene.key) != scene.key:
            raise AlreadyDone("That scene has already ended.")
        change.log(kinds.SCENE_END, f"End of “{scene.title}”")
        turn_chapter(change, closing=True)
        change.set(self.table.stage, "scene", "")
        stop_rounds(change)
