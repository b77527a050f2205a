"""The server's administrator, who alone decides about its folders and its keys."""

from typing import Annotated

from fastapi import Depends, Request

from app.refusals import ForbiddenError
from app.services.access.organisers import OWNER
from app.web.auth.roles import page_organiser


def page_owner(request: Request) -> str:
    if page_organiser(request) != OWNER:
        raise ForbiddenError("owner_only")
    return OWNER


ServerOwner = Annotated[str, Depends(page_owner)]
