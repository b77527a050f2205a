"""Types of the fields that the pages' forms send."""

from typing import Annotated

from fastapi import Form

Text = Annotated[str, Form()]
Texts = Annotated[list[str], Form(default_factory=list)]
Number = Annotated[int, Form()]
Flag = Annotated[bool, Form()]
