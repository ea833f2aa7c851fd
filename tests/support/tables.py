"""Writes tables in each format that operators use."""

import csv
import json

import openpyxl
import yaml

SUFFIXES = (".csv", ".tsv", ".xlsx", ".json", ".yaml")


def write_table(path, rows, separator=None, encoding="utf-8"):
    """The first row is the header."""
    records = [dict(zip(rows[0], row, strict=False)) for row in rows[1:]]
    if path.suffix == ".xlsx":
        workbook(rows).save(path)
    elif path.suffix == ".json":
        path.write_text(json.dumps(records, ensure_ascii=False), encoding)
    elif path.suffix == ".yaml":
        path.write_text(yaml.safe_dump(records, allow_unicode=True), encoding)
    else:
        with path.open("w", encoding=encoding, newline="") as file:
            separator = separator or ("\t" if path.suffix == ".tsv" else ",")
            csv.writer(file, delimiter=separator).writerows(rows)
    return path


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def write_text(path, text):
    path.write_text(text, "utf-8")
    return path
