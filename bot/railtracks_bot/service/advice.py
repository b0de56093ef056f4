"""Tells a new host of the drag board, which is off until it has an address."""

from railtracks_bot.config import Config


def drag_board_advice(config: Config) -> str | None:
    if config.public_url:
        return None
    return (
        "Players can also drag track with a finger, on a board in the browser. It is off until it "
        f"has an HTTPS address. The shortest way is a tunnel: run `tailscale funnel --bg "
        f"{config.web_port}`, put the address that it prints in .env as RAILTRACKS_PUBLIC_URL, "
        "and start the bot again."
    )
