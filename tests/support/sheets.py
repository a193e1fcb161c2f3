"""Small kernel tables, written inline by the tests."""

import csv
import io

from npuscope.model.units import decimal


def kernel_row(name, start_ns, duration_ns, core="AI_CORE", **cells):
    """A row of kernel_details.csv. Pass further cells as `**{"Input Shapes": ...}`."""
    return {
        "Name": name,
        "Type": name,
        "Accelerator Core": core,
        "Start Time(us)": f"{decimal(start_ns)}\t",
        "Duration(us)": decimal(duration_ns),
        **cells,
    }


def sheet_text(rows, **dialect):
    text = io.StringIO()
    titles = list(dict.fromkeys(title for row in rows for title in row))
    writer = csv.DictWriter(text, titles, restval="N/A", **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def write_sheet(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(sheet_text(rows).encode())
    return path
