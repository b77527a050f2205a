"""Released module names that have since moved. They still import, and give the very module that took their place."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

MOVED = {
    "app.services.access": "app.services.access.tokens",
    "app.services.amending": "app.services.desk.judging_reports",
    "app.services.announcements": "app.services.desk.announcements",
    "app.services.attention": "app.services.round.needs_referee",
    "app.services.backend": "app.services.core.backend",
    "app.services.bot_teams": "app.services.practice.bot_teams",
    "app.services.ceremony": "app.services.desk.ceremony",
    "app.services.clock_watch": "app.services.clock.clock_jumps",
    "app.services.codes": "app.services.access.typed_codes",
    "app.services.convoy": "app.services.core.shared_commits",
    "app.services.corrections": "app.services.desk.corrections",
    "app.services.creation": "app.services.organising.creation",
    "app.services.demo": "app.services.practice.demo",
    "app.services.disputes": "app.services.desk.disputes",
    "app.services.game_length": "app.services.desk.game_length",
    "app.services.games": "app.services.core.games",
    "app.services.guessing": "app.services.access.guess_throttle",
    "app.services.hindsight": "app.services.desk.older_mistakes",
    "app.services.inputs": "app.services.core.input_shapes",
    "app.services.links": "app.services.access.links",
    "app.services.moving": "app.services.game_files",
    "app.services.moving.consistency": "app.services.game_files.consistency",
    "app.services.moving.exporting": "app.services.game_files.exporting",
    "app.services.moving.importing": "app.services.game_files.importing",
    "app.services.moving.log_shapes": "app.services.game_files.log_shapes",
    "app.services.moving.reading": "app.services.game_files.reading",
    "app.services.moving.references": "app.services.game_files.references",
    "app.services.moving.sizes": "app.services.game_files.sizes",
    "app.services.notifier": "app.services.core.notifier",
    "app.services.organisers": "app.services.access.organisers",
    "app.services.organising.decks": "app.services.teams.decks",
    "app.services.organising.teams": "app.services.teams.assembling",
    "app.services.people": "app.services.desk.troop.people",
    "app.services.picks": "app.services.round.picks",
    "app.services.placing": "app.services.round.placing",
    "app.services.preview": "app.services.round.preview",
    "app.services.publishing": "app.services.desk.publishing",
    "app.services.removal": "app.services.organising.removal",
    "app.services.reporting": "app.services.round.reporting",
    "app.services.safety": "app.services.desk.troop.safety",
    "app.services.scenarios": "app.services.practice.scenarios",
    "app.services.sheets": "app.services.round.sheet_changes",
    "app.services.startup": "app.services.core.startup",
    "app.services.timekeeper": "app.services.clock.timekeeper",
    "app.services.timetable": "app.services.desk.timetable",
    "app.services.views.awards": "app.services.views.audience.awards",
    "app.services.views.captain": "app.services.views.teams.captain",
    "app.services.views.ceremony": "app.services.views.desk.ceremony",
    "app.services.views.chronicle": "app.services.views.audience.chronicle",
    "app.services.views.log": "app.services.views.desk.log",
    "app.services.views.office": "app.services.views.desk.side_pages",
    "app.services.views.referee": "app.services.views.desk.referee",
    "app.services.views.show": "app.services.views.audience.show",
    "app.services.views.slip": "app.services.views.desk.slip",
    "app.services.write_path": "app.services.core.write_path",
    "app.web.addresses": "app.web.http.addresses",
    "app.web.api.moving": "app.web.api.game_files",
    "app.web.api_shapes": "app.web.api._shapes",
    "app.web.assets": "app.web.bundles.assets",
    "app.web.board_pages": "app.web.screens.boards._paths",
    "app.web.broadcast": "app.web.live.broadcast",
    "app.web.duel_roles": "app.web.auth.duel_roles",
    "app.web.errors": "app.web.render.error_answers",
    "app.web.forms": "app.web.http.forms",
    "app.web.game_download": "app.web.http.game_download",
    "app.web.gate": "app.web.middleware.request_guard",
    "app.web.language": "app.web.http.language",
    "app.web.link_panel": "app.web.render.link_panel",
    "app.web.live": "app.web.live.screen",
    "app.web.office": "app.web.screens.desk._side_pages",
    "app.web.organising": "app.web.setup_forms",
    "app.web.organising.answers": "app.web.setup_forms.answers",
    "app.web.organising.fields": "app.web.setup_forms.fields",
    "app.web.organising.questions": "app.web.setup_forms.questions",
    "app.web.owner": "app.web.auth.server_owner",
    "app.web.paths": "app.web.http.paths",
    "app.web.payloads": "app.web.render.script_data",
    "app.web.qr": "app.web.render.qr",
    "app.web.rendering": "app.web.render.templates",
    "app.web.request_log": "app.web.middleware.request_log",
    "app.web.roles": "app.web.auth.roles",
    "app.web.scenery": "app.web.render.scenery",
    "app.web.score_chart": "app.web.screens.public._score_chart",
    "app.web.screens.assets": "app.web.screens.public.assets",
    "app.web.screens.backups": "app.web.screens.organiser.backups",
    "app.web.screens.board_balance": "app.web.screens.boards.balance",
    "app.web.screens.board_editor": "app.web.screens.boards.editor",
    "app.web.screens.board_import": "app.web.screens.boards.importing",
    "app.web.screens.boards": "app.web.screens.boards.library",
    "app.web.screens.captain": "app.web.screens.captain.planner",
    "app.web.screens.ceremony": "app.web.screens.desk.ceremony",
    "app.web.screens.chronicle": "app.web.screens.public.chronicle",
    "app.web.screens.corrections": "app.web.screens.desk.corrections",
    "app.web.screens.demo": "app.web.screens.public.demo",
    "app.web.screens.desk": "app.web.screens.desk.round.open_round",
    "app.web.screens.dispute": "app.web.screens.desk.round.dispute",
    "app.web.screens.duel": "app.web.screens.duel.front_page",
    "app.web.screens.duel_organiser": "app.web.screens.duel.organiser",
    "app.web.screens.duel_table": "app.web.screens.duel.table",
    "app.web.screens.entry": "app.web.screens.desk.round.entry",
    "app.web.screens.home": "app.web.screens.public.home",
    "app.web.screens.keys": "app.web.screens.organiser.keys",
    "app.web.screens.log": "app.web.screens.desk.log",
    "app.web.screens.messages": "app.web.screens.desk.messages",
    "app.web.screens.new_game": "app.web.screens.organiser.new_game",
    "app.web.screens.organiser": "app.web.screens.organiser.games",
    "app.web.screens.people": "app.web.screens.desk.people",
    "app.web.screens.printing": "app.web.screens.organiser.printing",
    "app.web.screens.projector": "app.web.screens.public.projector",
    "app.web.screens.rehearsal": "app.web.screens.organiser.rehearsal",
    "app.web.screens.report": "app.web.screens.captain.report",
    "app.web.screens.safety": "app.web.screens.desk.safety",
    "app.web.screens.setup": "app.web.screens.organiser.setup",
    "app.web.screens.timetable": "app.web.screens.desk.timetable",
    "app.web.screens.watches": "app.web.screens.public.watches",
    "app.web.script_joining": "app.web.bundles.script_joining",
    "app.web.show_script": "app.web.screens.public._show_script",
    "app.web.site": "app.web.http.site",
    "app.web.streams": "app.web.live.streams",
}


class _Alias(Loader):
    def exec_module(self, module: ModuleType) -> None:
        # An import gives whatever stands under its name once the loader is done.
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


class _FolderInItsPlace(ModuleType):
    """The old name is now the folder that holds the module, and passes on what is read from it or set on it."""

    def __getattr__(self, name: str) -> object:
        if name == "__all__":
            return [each for each in vars(self._moved()) if not each.startswith("_")]
        if self._is_own(name):
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        return getattr(self._moved(), name)

    def __setattr__(self, name: str, value: object) -> None:
        if self._is_own(name):
            vars(self)[name] = value
        else:
            vars(self).setdefault("__replaced__", {}).setdefault(name, getattr(self, name, None))
            setattr(self._moved(), name, value)

    def __delattr__(self, name: str) -> None:
        # Tools that patch a name take it for an inherited one here, and undo the patch by deleting it.
        if name in vars(self).get("__replaced__", {}):
            setattr(self._moved(), name, vars(self)["__replaced__"].pop(name))
        else:
            super().__delattr__(name)

    def __dir__(self) -> list[str]:
        return sorted({*vars(self), *vars(self._moved())})

    def _is_own(self, name: str) -> bool:
        # `from folder import submodule` asks here first, and must not load the moved module on the way.
        return name.startswith("__") or bool(PathFinder.find_spec(name, self.__path__))

    def _moved(self) -> ModuleType:
        return import_module(MOVED[self.__name__])


class _FolderLoader(SourceFileLoader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _FolderInItsPlace(spec.name)


class MovedModules(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in MOVED:
            return None
        if not MOVED[name].startswith(f"{name}."):
            return ModuleSpec(name, _Alias())
        folder = PathFinder.find_spec(name, path)
        assert folder and folder.origin
        folder.loader = _FolderLoader(name, folder.origin)
        return folder
