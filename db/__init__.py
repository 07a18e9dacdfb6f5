"""The SQL record of photographs, work owed and results."""
