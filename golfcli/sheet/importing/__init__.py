"""Reading a sheet from a table: golf's own CSV, or one as people really keep it."""

from golfcli.sheet.importing.reader import Imported, import_sheet, is_earlier_export

__all__ = ["Imported", "import_sheet", "is_earlier_export"]
