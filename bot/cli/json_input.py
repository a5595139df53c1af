"""JSON that a command takes, with its first fault put in a line."""

from typing import Self

from pydantic import BaseModel, ValidationError

from bot.errors import UserError


class JsonInput(BaseModel):
    @classmethod
    def parse(cls, data: str, where: str) -> Self:
        try:
            return cls.model_validate_json(data)
        except ValidationError as error:
            fault = error.errors()[0]
            field = "".join(f"{part}: " for part in fault["loc"][:2])
            raise UserError(f"{where}: {field}{fault['msg']}.") from None
