import pytest

from tests.standin import StandIn


@pytest.fixture
async def discord():
    async with StandIn(lenient=True) as discord:
        yield discord
        assert discord.violations == []
