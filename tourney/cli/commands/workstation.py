"""Commands that start the workstation."""

from contextlib import suppress
from dataclasses import replace
from ipaddress import IPv4Address

from tourney.cli.context import Context
from tourney.cli.options.arguments import Arguments, Commands, typed
from tourney.desk import Desk
from tourney.desk.demo import demo_desk
from tourney.domain.text import parse_whole
from tourney.language import _, speak
from tourney.refusal import Refusal

_HIGHEST_PORT = 65535


def add_commands(commands: Commands) -> None:
    for parser in (
        commands.add("serve", _("open the workstation"), serve),
        commands.add("demo", _("open it on a throwaway copy of a made-up club"), _demo),
    ):
        port = typed(lambda text: parse_whole(text, 0, _HIGHEST_PORT))
        parser.add_argument("--port", type=port, metavar="N", help=_("by default a free one"))
        parser.add_argument("--no-browser", action="store_true", help=_("do not open the browser"))
        parser.add_argument("--lan", action="store_true", help=_("let devices in the hall join"))
        parser.add_argument(
            "--lan-address",
            action="append",
            default=[],
            type=typed(_parse_address),
            metavar=_("ADDRESS"),
            help=_("this computer's address for them; by default all of its private ones"),
        )


def serve(context: Context, arguments: Arguments) -> None:
    """Run the workstation on the user's database until it is stopped."""
    _run(context.desk, arguments, is_demo=False)


def _demo(_context: Context, arguments: Arguments) -> None:
    with demo_desk() as desk:
        _run(desk, arguments, is_demo=True)


def _parse_address(text: str) -> str:
    with suppress(ValueError):
        if not (address := IPv4Address(text)).is_unspecified:
            return str(address)
    raise Refusal(_("“{value}” is not an address such as 192.168.1.20.", value=text))


def _run(desk: Desk, arguments: Arguments, is_demo: bool) -> None:
    # This is imported late, because no other command needs Flask.
    from tourney.web.server import Workstation

    speak(arguments.lang or desk.preferences().language)
    with Workstation(desk, arguments.port, is_demo, arguments.lan_address) as workstation:
        if arguments.lang:
            desk.prefer(replace(desk.preferences(), language=arguments.lang))
        print(_("Tourney is running at {address}", address=workstation.address))
        print(_("The data is in {file}", file=desk.path.resolve()))
        if arguments.lan:
            print(*workstation.hall.open(), sep="\n")
        print(_("Leave this window open. Ctrl+C stops Tourney."), flush=True)
        workstation.run(open_browser=not arguments.no_browser)
