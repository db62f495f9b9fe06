//! The lengths of arrays: numbers, constants and plain arithmetic.

use super::lookups::{Reach, Target};
use super::modules::{Place, segments};
use super::scan::Scan;
use syn::{BinOp, Expr, Lit, Stmt};

/// How many constants one length may name. Constants can name each other.
const CONSTANT_LIMIT: usize = 256;

pub(super) enum Unknown {
    /// It takes running Rust, or a constant that was not found.
    Expression,
    /// A constant has one value in some builds, and another in others.
    Alternatives,
}

pub(super) fn evaluate(scan: &mut Scan, place: Place, expression: &Expr) -> Result<usize, Unknown> {
    Evaluator { scan, constants: 0 }.value(place, expression)
}

struct Evaluator<'a, 's, 'f> {
    scan: &'a mut Scan<'s, 'f>,
    constants: usize,
}

impl Evaluator<'_, '_, '_> {
    fn value(&mut self, place: Place, expression: &Expr) -> Result<usize, Unknown> {
        let value = match expression {
            Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. }) => number.base10_parse().ok(),
            Expr::Paren(inner) => return self.value(place, &inner.expr),
            Expr::Block(inner) if let [Stmt::Expr(only, None)] = inner.block.stmts.as_slice() => {
                return self.value(place, only);
            }
            Expr::Cast(cast) if matches!(&*cast.ty, syn::Type::Path(ty) if ty.path.is_ident("usize")) => {
                return self.value(place, &cast.expr);
            }
            Expr::Path(named) if named.qself.is_none() => return self.constant(place, &segments(&named.path)),
            Expr::Binary(binary) => {
                let (left, right) = (self.value(place, &binary.left)?, self.value(place, &binary.right)?);
                match binary.op {
                    BinOp::Add(_) => left.checked_add(right),
                    BinOp::Sub(_) => left.checked_sub(right),
                    BinOp::Mul(_) => left.checked_mul(right),
                    BinOp::Div(_) => left.checked_div(right),
                    BinOp::Rem(_) => left.checked_rem(right),
                    BinOp::Shl(_) if right < 32 => left.checked_mul(1 << right),
                    BinOp::Shr(_) if right < 32 => Some(left >> right),
                    _ => None,
                }
            }
            _ => None,
        };
        value.ok_or(Unknown::Expression)
    }

    fn constant(&mut self, place: Place, path: &[String]) -> Result<usize, Unknown> {
        self.constants += 1;
        if self.constants > CONSTANT_LIMIT {
            return Err(Unknown::Expression);
        }
        let mut values = Vec::new();
        for reach in [Reach::Read, Reach::Unread] {
            for target in self.scan.resolve(place.module, path, reach).known {
                if let Target::Constant(place, value) = target {
                    values.push(self.value(place, &value)?);
                }
            }
            if let [first, rest @ ..] = values.as_slice() {
                return if rest.iter().all(|other| other == first) { Ok(*first) } else { Err(Unknown::Alternatives) };
            }
        }
        Err(Unknown::Expression)
    }
}
