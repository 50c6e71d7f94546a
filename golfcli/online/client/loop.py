"""The round of a hosted game, at one client: take in what has happened, then move or ask."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from rich.text import Text

from golfcli.bots.background import BackgroundLearner
from golfcli.bots.base import Bot
from golfcli.bots.roster import make_bot
from golfcli.engine.phases import Phase
from golfcli.errors import InputError
from golfcli.online.client.commands import ANY_TIME, Client, is_chat, run_in_lobby, table_commands
from golfcli.online.client.remote_session import RemoteSession
from golfcli.online.client.status import is_ready
from golfcli.online.client.visit import TableClosedError
from golfcli.online.messages import TooLateError
from golfcli.progress import Reporter
from golfcli.table.loop import AFTER_THE_GAME, run_line
from golfcli.table.prompt import PromptInterruptedError
from golfcli.table.registry import first_word, without_comment
from golfcli.table.table import Table

# After the game, any other line of a script ends the visit.
_AFTER_A_HOSTED_GAME = {*AFTER_THE_GAME, *ANY_TIME}


class _HostedTable(Table):
    def between_holes_question(self) -> str:
        return "Type rematch, or quit" if self.session.is_over else "Enter for the next hole"


class ClientLoop:
    """`bot_name` is a bot that plays the seat throughout, in which case no input is read."""

    def __init__(
        self, client: Client, reporter: Reporter, bot_name: str | None = None, timeout: float = 0
    ) -> None:
        self._client = client
        self._visit = client.visit
        self._front = client.front
        self._reporter = reporter
        self._bot_name = bot_name
        self._timeout = timeout
        self._bot: Bot | None = None
        self._table: Table | None = None
        # The holes that the bot has been told the end of.
        self._holes_ended = 0
        self._cleanup = ExitStack()
        client.visit.listener = self
        client.visit.is_patient = not client.front.has_keyboard

    def run(self) -> None:
        with self._cleanup, suppress(TableClosedError):
            self._cleanup.callback(self._finish)
            while not (self._visit.has_left or (self._table and self._table.has_quit)):
                with suppress(PromptInterruptedError):
                    self._step()

    def _finish(self) -> None:
        with suppress(OSError):
            if self._table:
                self._front.finish(self._table)
            else:
                self._front.leave_lobby()

    def hear(self, said: Text) -> None:
        self._front.hear(said)

    def warn(self, text: str) -> None:
        if self._front.pauses:
            self._front.hear(Text(f"Warning: {text}", "bold red"))
        else:
            self._reporter.warn(text)

    def game_changed(self, session: RemoteSession) -> None:
        table = self._table
        if table is None or table.session is not session:
            table = self._table = self._new_table(session)
        self._front.catch_up(table)
        if session.is_between_holes:
            table.stand_ins.clear()
            if self._bot and len(session.scores) > self._holes_ended:
                self._bot.end_hole(session.views[session.people[0]])
        self._holes_ended = len(session.scores)

    def _new_table(self, session: RemoteSession) -> Table:
        visit, front = self._visit, self._front
        if self._table:
            front.finish(self._table)
            learner = self._table.learner
        else:
            learner = BackgroundLearner(session.variant, len(session.names), self._reporter)
            self._cleanup.enter_context(closing(learner))
        if visit.allows_hints and front.has_keyboard and session.people and not self._client.host:
            learner.start()
        commands = table_commands(self._client)
        table = _HostedTable(session, front, self._reporter, learner, commands, visit.from_memory)
        if self._bot_name:
            self._bot = make_bot(self._bot_name, session.variant, table.model, self._timeout, True)
            self._cleanup.enter_context(closing(self._bot))
            table.start_bot(self._bot, session.people[0])
        return table

    def _step(self) -> None:
        visit, table, front = self._visit, self._table, self._front
        if table:
            table.show_dealt_peeks()
            table.end_guide_if_due()
        if visit.receive():
            return
        if table is None or visit.session is None:
            self._step_in_lobby()
            return
        session = visit.session
        bot = self._bot or table.bot_for(session.to_move)
        can_send = visit.is_connected or visit.is_patient
        if session.is_over and not self._stays_after_the_game(session):
            visit.has_left = True
        elif session.awaits_move and bot and can_send:
            with self._unasked():
                table.let_move(bot)
        elif self._owes_ready(session) and not front.pauses and can_send:
            with self._unasked():
                session.deal()
        elif (line := front.ask(table)) is None:
            visit.has_left = True
        else:
            self._run(table, session, _as_command(line))

    @contextmanager
    def _unasked(self) -> Iterator[None]:
        """For a request that was not typed, so that it is no news if the game has overtaken it."""
        try:
            yield
        except TooLateError:
            pass
        except InputError as error:
            self._front.refuse(error)

    def _step_in_lobby(self) -> None:
        line = self._front.ask_in_lobby()
        if line is None:
            self._visit.has_left = True
        elif line := _as_command(line):
            try:
                run_in_lobby(self._client, line)
            except InputError as error:
                self._front.refuse(error)

    def _stays_after_the_game(self, session: RemoteSession) -> bool:
        front = self._front
        is_playing = bool(session.people) and not self._bot
        return front.has_keyboard or (front.reads_past_the_end and is_playing)

    def _owes_ready(self, session: RemoteSession) -> bool:
        return session.is_between_holes and not (session.is_over or is_ready(self._visit, session))

    def _run(self, table: Table, session: RemoteSession, line: str) -> None:
        has_keyboard = self._front.has_keyboard
        if not line and has_keyboard and session.awaits_move:
            line = "pass" * (session.onlooker.phase() is Phase.SNAP)
        if line and session.is_over and not has_keyboard:
            command = table.commands.exactly(first_word(line)[0])
            self._visit.has_left = command is None or command.name not in _AFTER_A_HOSTED_GAME
        if line and not self._visit.has_left:
            run_line(table, line)
        elif not line and has_keyboard and self._owes_ready(session):
            with self._unasked():
                session.deal()


def _as_command(line: str) -> str:
    """In chat, a # is text."""
    return line.strip() if is_chat(line) else without_comment(line)
