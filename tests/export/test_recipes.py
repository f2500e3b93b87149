import pytest

from inktrace.errors import InktraceError
from inktrace_export.recipe import SHIPPED_RECIPE, read_recipe, read_toml
from inktrace_export.seqxgpt.plan import Plan

RECIPES = SHIPPED_RECIPE.parent


@pytest.mark.parametrize("size", ["small", "full"])
def test_a_paper_recipe_fits_its_benchmark(size):
    recipe = read_recipe(RECIPES / f"seqxgpt-{size}.toml")
    plan = read_toml(RECIPES / "benchmarks" / f"{size}.toml", Plan)
    assert recipe.labels == plan.writers
    assert [spec.name for spec in recipe.scorers] == [generator.name for generator in plan.generators[:-1]]


def test_only_the_families_recipe_names_models():
    assert read_recipe(SHIPPED_RECIPE).labels == ("human", "ai")
    assert len(read_recipe(RECIPES / "families.toml").labels) == 8


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('["log_p"]', '["logp"]', "waves must be among log_p"),
        ('["human", ', "[", 'labels must be "human"'),
        ('"paper"', '"shipped"', "a scorer must name layers"),
        ("epochs", "epocs", "training.epocs"),
        ("[training]", "[training", "line 2"),
    ],
)
def test_a_faulty_recipe_is_refused_with_its_cause(tmp_path, old, new, cause):
    (tmp_path / "recipe.toml").write_text((RECIPES / "seqxgpt-full.toml").read_text().replace(old, new))
    with pytest.raises(InktraceError, match=cause):
        read_recipe(tmp_path / "recipe.toml")
