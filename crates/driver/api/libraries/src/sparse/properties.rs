//! What a program says about a matrix, apart from its elements. The older calls take that as a descriptor of its own.

use super::*;

#[derive(Clone, Copy)]
pub struct Properties {
    kind: MatrixType,
    pub fill: FillMode,
    pub diagonal: DiagType,
    pub base: IndexBase,
}

object!(Properties, "descriptor of a matrix");

pub const DEFAULTS: Properties = Properties {
    kind: MatrixType::MATRIX_TYPE_GENERAL,
    fill: FillMode::FILL_MODE_LOWER,
    diagonal: DiagType::DIAG_TYPE_NON_UNIT,
    base: IndexBase::INDEX_BASE_ZERO,
};

calls! {
    library: Status, prefixes: ["cusparse" "hipsparse"], |call|;
    "Properties of matrices" {
        CreateMatDescr(object: Gives<MatDescr>) => call.create(object, DEFAULTS);
        DestroyMatDescr(object: Nullable<MatDescr>) => object.map_or(Ok(()), Object::destroy);
        SetMatType(object: MatDescr, value: MatrixType) => object.set(|it| it.kind = value);
        GetMatType(object: MatDescr) -> MatrixType => Ok(object.get().kind);
        SetMatFillMode(object: MatDescr, value: FillMode) => object.set(|it| it.fill = value);
        GetMatFillMode(object: MatDescr) -> FillMode => Ok(object.get().fill);
        SetMatDiagType(object: MatDescr, value: DiagType) => object.set(|it| it.diagonal = value);
        GetMatDiagType(object: MatDescr) -> DiagType => Ok(object.get().diagonal);
        SetMatIndexBase(object: MatDescr, value: IndexBase) => object.set(|it| it.base = value);
        GetMatIndexBase(object: MatDescr) -> IndexBase => Ok(object.get().base);
    }
}
