"""The JSON Schema of config.yaml, generated from the models, with which editors complete and check it."""

import json
from typing import Annotated, Any

from pydantic import Field, create_model
from pydantic.json_schema import GenerateJsonSchema

from decision_studies.pipeline.config import Heading
from decision_studies.pipeline.own_notebook import OwnNotebook
from decision_studies.studies import CHAPTERS, NOTEBOOKS, load_study


class _ForEditors(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        """A key's title would only repeat its name."""
        return False

    def str_schema(self, schema: Any) -> dict[str, Any]:
        """We read every scalar as text, but an editor takes a name such as 007 for a number."""
        return super().str_schema(schema) | {"type": ["string", "number", "boolean"]}


def config_schema() -> dict[str, Any]:
    sections: dict[str, Any] = {
        study: Annotated[
            dict[str, load_study(study).scenario] | None,  # type: ignore[misc]
            Field(None, description=f"{chapter}: scenarios by name."),
        ]
        for study, chapter in CHAPTERS.items()
    }
    about = Field(None, description="Your own notebooks, by name.")
    sections[NOTEBOOKS] = Annotated[dict[str, OwnNotebook] | None, about]
    model = create_model("Config", __base__=Heading, __doc__=Heading.__doc__, **sections)
    schema = model.model_json_schema(schema_generator=_ForEditors)
    return {"$schema": GenerateJsonSchema.schema_dialect} | schema


def schema_text() -> str:
    return json.dumps(config_schema(), indent=1, ensure_ascii=False) + "\n"
