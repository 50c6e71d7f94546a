"""Who is at the table, and who is being waited for, in words."""

from golfcli.online.client.remote_session import RemoteSession
from golfcli.online.client.visit import Visit
from golfcli.online.messages import Player
from golfcli.words import counted, listed, printable


def described(player: Player) -> str:
    name, bot = player["name"] or "an empty seat", player["bot"]
    notes = ["away"] * bool(player["guest"] and player["name"] and not player["connected"])
    notes += [f"played by {bot}"] * bool(player["guest"] and bot)
    return f"{name} ({', '.join(notes)})" if notes else name


def lobby_status(visit: Visit) -> str:
    here = [described(each) for each in visit.players if each["name"]]
    seated = f" At the table: {listed(here)}." if here else ""
    awaited = counted(len(visit.players) - len(here), "guest")
    return f"The game is {printable(visit.variant.rules.name)}.{seated} Waiting for {awaited}."


def is_ready(visit: Visit, session: RemoteSession) -> bool:
    """Whether this client has nothing to say about the next hole."""
    own = [visit.players[seat] for seat in session.people]
    return all(each["ready"] or each["bot"] for each in own)


def waiting_status(visit: Visit, session: RemoteSession) -> str:
    if not visit.is_connected:
        return "Waiting for the host."
    if session.is_between_holes:
        awaited = [
            each
            for each in visit.players
            if each["connected"] and not (each["ready"] or each["bot"])
        ]
    else:
        seats = session.latest["waiting_for"]
        awaited = [
            visit.players[seat] for seat in seats if seat not in session.people or seats == [seat]
        ]
    return f"Waiting for {listed(map(described, awaited)) or 'the others'}."
