"""The bar chart of this directory's README."""

LEFT_MARGIN = 80
ROW_HEIGHT = 24
UNIT_WIDTH = 110


def draw_chart(speedups):
    """Return SVG text for a mapping from workload name to speed-up."""
    bottom = 40 + ROW_HEIGHT * len(speedups)
    width = max(560, LEFT_MARGIN + 60 + round(UNIT_WIDTH * max(speedups.values())))
    elements = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom + 26}"'
        ' font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        '<text x="10" y="22" font-weight="bold">'
        "Speed-up over the faster of NumPy and scikit-learn, whole process</text>",
    ]
    for speedup in 1, 2:
        x = LEFT_MARGIN + UNIT_WIDTH * speedup
        elements.append(f'<path d="M{x} 34V{bottom + 2}" stroke="#bbb"/>')
        elements.append(f'<text x="{x}" y="{bottom + 17}" text-anchor="middle">{speedup}×</text>')
    for index, (name, speedup) in enumerate(speedups.items()):
        y = 40 + ROW_HEIGHT * index
        length = round(UNIT_WIDTH * speedup)
        color = "#2a6f97" if speedup >= 1 else "#c8553d"
        elements += [
            f'<text x="{LEFT_MARGIN - 8}" y="{y + 13}" text-anchor="end">{name}</text>',
            f'<rect x="{LEFT_MARGIN}" y="{y}" width="{length}" height="17" fill="{color}"/>',
            f'<text x="{LEFT_MARGIN + 5}" y="{y + 13}" fill="white">{speedup:.2f}×</text>',
        ]
    return "\n".join([*elements, "</svg>\n"])
