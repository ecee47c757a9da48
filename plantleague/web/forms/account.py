from zoneinfo import available_timezones

from plantleague.web.forms.base import Form, choice, password, text

_PLAIN = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false", "autocomplete": "username"}
_ZONES = {"": "Each league's own"} | {zone: zone.replace("_", " ") for zone in sorted(available_timezones())}
_STRENGTH = "At least 8 characters, and not a common one."


class SignInForm(Form):
    username = text("Username", 150, **_PLAIN)  # type: ignore[arg-type]
    password = password("Password", "current-password")
    blames = {"wrong_credentials": "password"}


class SignUpForm(Form):
    name = text("Your name", 80, required=False, help_text="Only your leagues see it.", autocomplete="name")
    username = text("Username", 60, help_text="Letters and digits, with no spaces.", **_PLAIN)  # type: ignore[arg-type]
    password = password("Password", "new-password", _STRENGTH)
    blames = {"username_taken": "username"}


class ProfileForm(Form):
    name = text("Name", 80, required=False, help_text="Shown in your leagues.")
    nickname = text("Nickname", 80, required=False, help_text="Shown on public pages and the TV.")


class AvailabilityForm(Form):
    time_zone = choice("Time zone", _ZONES, help_text="Pages and notices give times in it.")
    contact = text(
        "Contact line",
        120,
        required=False,
        help_text="Such as your name in the club's chat. Only opponents whom you have yet to play see it.",
    )


class ResetForm(Form):
    password = password("New password", "new-password", _STRENGTH)


class PasswordForm(ResetForm):
    current = password("Current password", "current-password")
    field_order = ["current"]


class ClosingForm(Form):
    password = password("Your password", "current-password")


class OpponentForm(Form):
    password = password("Their password", "off", "It is checked, and not kept on this phone.")
    blames = {"wrong_credentials": "password"}
