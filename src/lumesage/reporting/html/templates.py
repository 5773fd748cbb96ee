"""A Jinja environment that escapes every user's or model's text."""

from jinja2 import BaseLoader, Environment, StrictUndefined


def escaping_templates(loader: BaseLoader) -> Environment:
    return Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.i18n"],
    )
