//! The types of data, which all the libraries share.

use crate::prelude::*;

pub static TWINS: Twins =
    Twins { names: ["cuda_data_types", "hip_data_types"], types: &TYPES, uses: &[], status: "", calls: &[] };

types! {
    prefixes: ["cuda" "hip"], in_capitals: ["CUDA_" "HIP_"];
    enums {
        DataType {
            R_32F = 0, R_64F = 1, R_16F = 2, R_8I = 3, C_32F = 4, C_64F = 5, C_16F = 6, C_8I = 7, R_8U = 8, C_8U = 9,
            R_32I = 10, C_32I = 11, R_32U = 12, C_32U = 13, R_16BF = 14, C_16BF = 15, R_4I = 16, C_4I = 17, R_4U = 18,
            C_4U = 19, R_16I = 20, C_16I = 21, R_16U = 22, C_16U = 23, R_64I = 24, C_64I = 25, R_64U = 26, C_64U = 27,
            R_8F_E4M3 = 28, R_8F_E5M2 = 29,
        }
    }
    aliases {}
}

const ELEMENTS: [(DataType, Element); 8] = [
    (DataType::R_8I, Element::I8),
    (DataType::R_32I, Element::I32),
    (DataType::R_16F, Element::F16),
    (DataType::R_16BF, Element::Bf16),
    (DataType::R_32F, Element::F32),
    (DataType::R_64F, Element::F64),
    (DataType::C_32F, Element::C32),
    (DataType::C_64F, Element::C64),
];

impl DataType {
    /// `name` is that of what has the type.
    pub fn element(self, name: &str) -> Result<Element> {
        let found = ELEMENTS.iter().find(|it| it.0 == self);
        found.map(|it| it.1).ok_or_else(|| {
            error!(Cause::Unsupported, "{name} has the type {self:?}, which Keel's libraries lack")
        })
    }

    pub fn of(element: Element) -> Self {
        ELEMENTS.iter().find(|it| it.1 == element).expect("it was made from a data type").0
    }
}
