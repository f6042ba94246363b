import typer

from tallymark.price_seed import write_seed

typer.run(write_seed)
