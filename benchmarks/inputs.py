"""Lessons and problems of a chosen size."""

from pathlib import Path

from tutor.course.catalogue import open_course

PAGE = """\
## Page {k}

```problem
id: p{k}
let: {{p: 0.{k}1 in 0.10..0.90}}
classes:
  salmon: {{prior: p, density: normal, mean: 10, sd: 1.5}}
  bass: {{prior: 1 - p, density: normal, mean: 13, sd: 2}}
x: 11.2
loss: [[0, 4], [1, 0]]
```

A share {{{{ p }}}} are salmon, and $P(\\omega_i|x) \\propto p(x|\\omega_i) P(\\omega_i)$.

```plot
densities
```

```ask
- posterior
- min_error.error_rate
```
"""


def lesson(folder: Path, pages: int) -> Path:
    path = folder / f"pages-{pages}.md"
    path.write_text("# Fish\n\n" + "\n".join(PAGE.format(k=k + 1) for k in range(pages)))
    return path


def _density(kind: str, k: int) -> str:
    scale = 1 + k % 3 / 2
    return {
        "normal": f"mean: {2 * k}, sd: {scale}",
        "cauchy": f"location: {2 * k}, scale: {scale}",
        "laplace": f"location: {2 * k}, scale: {scale}",
        "gamma": f"shape: {2 + k}, rate: {scale}",
        "poisson": f"rate: {5 + 15 * k}",
    }[kind]


def problem(folder: Path, classes: int, kind: str = "normal", has_losses: bool = False) -> Path:
    """With `has_losses`, nearly every mistake has a cost of its own."""
    every = range(classes)
    rows = (f"  c{k}: {{density: {kind}, {_density(kind, k)}}}\n" for k in every)
    text = f"classes:\n{''.join(rows)}x: {4 if kind == 'poisson' else 1.3}\n"
    if has_losses:
        table = [[(a != k) * (1 + (7 * a + 13 * k) % 23 / 10) for k in every] for a in every]
        text += f"loss: {table}\n"
    (path := folder / f"classes-{classes}.yaml").write_text(text)
    return path


def own_course(folder: Path) -> Path:
    """The bundled lessons with a line added, so that no outline that comes with them applies."""
    (course := folder / "own").mkdir(exist_ok=True)
    for entry in open_course().entries:
        (course / entry.path.name).write_bytes(entry.path.read_bytes() + b"\n")
    return course
