"""Maths symbols and typography in 7-bit ASCII. Words in other scripts are left alone."""

_SYMBOLS = str.maketrans(
    dict(zip("₀₁₂₃₄₅₆₇₈₉ᵢⱼωα−×", "0123456789ijwa-*", strict=True))
    | {"λ": "lambda", "μ": "mu", "σ": "sigma", "²": "^2"}
)


def to_ascii(text: str) -> str:
    return text.translate(_SYMBOLS)
