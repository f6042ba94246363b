import typer

from tallymark.tooling.price_seed import write_seed

typer.run(write_seed)
