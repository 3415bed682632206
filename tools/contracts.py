"""An import-linter contract: a package imports nothing but itself and the standard library."""

import sys
from typing import cast

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output


class StandardLibraryOnly(Contract):
    package = fields.StringField()
    except_for = fields.SetField(subfield=fields.StringField())

    def check(self, graph: ImportGraph, verbose: bool, **kwargs: object) -> ContractCheck:
        package = str(self.package)
        allowed = {package, *sys.stdlib_module_names}
        violations = [
            f"{module} imports {imported}"
            for module in sorted({package, *graph.find_descendants(package)})
            for imported in sorted(graph.find_modules_directly_imported_by(module))
            if imported.partition(".")[0] not in allowed
        ]
        violations = [
            violation
            for violation in violations
            if violation not in cast(set[str], self.except_for)
        ]
        return ContractCheck(kept=not violations, metadata={"violations": violations})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for violation in check.metadata["violations"]:
            output.print_error(violation)
