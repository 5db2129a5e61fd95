import asyncio
import gc
import json
import operator
import resource
from contextlib import AsyncExitStack

import click

from tests.bench import crowds, daubs, drawing, history
from tests.bench.rig import rig

TARGETS = {
    "daub_vs_floor": (">=", 0.45),
    "render_speedup": (">=", 8),
    "card_kb": ("<=", 30),
    "daub_cost_1000_vs_10": ("<=", 1.2),
    "late_acks": ("<=", 0),
    "ack_p99_s": ("<=", 1.0),
    "call_drift_p99_s": ("<=", 0.25),
    "leaderboard_1m_vs_100k": ("<=", 1.5),
    "rss_mb": ("<=", 200),
    "rss_growth": ("<=", 1.1),
}


async def measure(quick):
    async with AsyncExitStack() as stack:
        rigs = [await stack.enter_async_context(rig()) for _ in range(8)]
        floor, big, small, large, modest, great, many, long = rigs
        # Every process starts now, and sits idle until its turn.
        await asyncio.gather(
            daubs.prepare(floor, big, small),
            history.prepare_records(large, 1_000_000),
            history.prepare_records(modest, 100_000),
            crowds.prepare_great_hall(great),
            crowds.prepare_many_halls(many),
            history.prepare_rounds(long),
        )
        figures = drawing.measure(quick)
        figures |= await daubs.measure(floor, big, small, quick)
        figures |= await history.leaderboards(large, modest, quick)
        figures |= await crowds.great_hall(great, quick)
        await great.bot.kill()
        if quick:  # both are mostly waiting
            for part in await asyncio.gather(
                crowds.many_halls(many, True), history.growth(long, True)
            ):
                figures |= part
            return figures
        figures |= await crowds.many_halls(many, False)
        await many.bot.kill()
        figures |= await history.growth(long, False)
        return figures | await crowds.rush(await stack.enter_async_context(rig()))


@click.command()
@click.option("--quick", is_flag=True, help="Shorter runs.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def main(quick, as_json):
    """Measure the bot against its targets."""
    gc.disable()  # a pause in the stand-in would be counted against the bot
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
    figures = {key: round(value, 3) for key, value in asyncio.run(measure(quick)).items()}
    if as_json:
        click.echo(json.dumps(figures))
        return
    for key, value in figures.items():
        verdict = ""
        if key in TARGETS:
            sign, target = TARGETS[key]
            met = (operator.ge if sign == ">=" else operator.le)(value, target)
            verdict = f"{sign} {target}: {'met' if met else 'MISSED'}"
        click.echo(f"{key:26}{value:>9}  {verdict}".rstrip())


main()
