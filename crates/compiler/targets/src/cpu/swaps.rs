//! Takes the branch out of a compare-and-exchange in scalar code, as sorts have. The processor would mispredict it half
//! of the time. The stores always run, and go to a spare variable if the condition does not hold.

use keel_llvm::{Block, Builder, Module, Opcode, Type, Value};

/// The widest value that is exchanged.
const SPARE_BYTES: u32 = 64;

/// Returns whether there were any. Their branches are left with constant conditions.
pub fn remove_branches(module: &Module) -> bool {
    let mut has_changed = false;
    for function in module.functions().into_iter().filter(|it| !it.is_declaration()) {
        let swaps: Vec<_> = function.blocks().into_iter().filter_map(|it| Swap::after(module, it)).collect();
        if let Some(first) = swaps.first() {
            let spare =
                Builder::at_end(first.head).variable(Type::i8().array(SPARE_BYTES.into()), SPARE_BYTES);
            swaps.iter().for_each(|it| it.remove_branch(spare));
            has_changed = true;
        }
    }
    has_changed
}

/// `head` loads two values, and may branch to `body`, which only stores each where the other was.
struct Swap {
    head: Block,
    body: Block,
    join: Block,
    stores: [Value; 2],
}

impl Swap {
    fn after(module: &Module, head: Block) -> Option<Self> {
        head.terminator()?.condition()?;
        let [first, second] = head.successors()[..] else { return None };
        let (body, join) = if first.successors() == [second] { (first, second) } else { (second, first) };
        let [one, other, _] = body.instructions()[..] else { return None };
        let moves_to = |store: Value, target: Value| {
            let is_plain = |it: Value, opcode| it.is(opcode) && !it.is_atomic();
            is_plain(store, Opcode::LLVMStore)
                && is_plain(target, Opcode::LLVMStore)
                && is_plain(store.operand(0), Opcode::LLVMLoad)
                && store.operand(0).block() == head
                && store.operand(0).operand(0) == target.operand(1)
                && store.alignment() <= SPARE_BYTES
                && module.layout().size(store.operand(0).ty()) <= SPARE_BYTES.into()
        };
        let is_swap = body.successors() == [join] && moves_to(one, other) && moves_to(other, one);
        (is_swap && is_only_way_in(head, body)).then_some(Self { head, body, join, stores: [one, other] })
    }

    fn remove_branch(&self, spare: Value) {
        let Self { head, body, join, stores } = *self;
        let branch = head.terminator().expect("a block has a terminator");
        let (b, condition) = (Builder::before(branch), branch.condition().expect("it has two sides"));
        let choose = |swapped: Value, kept: Value| {
            let [yes, no] = if head.successors()[0] == body { [swapped, kept] } else { [kept, swapped] };
            let choice = b.select(condition, yes, no);
            // The back end would otherwise make a branch of it again.
            if choice.is_instruction() && choice.is(Opcode::LLVMSelect) {
                choice.set_metadata("unpredictable", Some(Value::node(&[])));
            }
            choice
        };
        for store in stores {
            let address = store.operand(1);
            let unused =
                if address.ty() == spare.ty() { spare } else { b.address_space_cast(spare, address.ty()) };
            let copy = store.clone_instruction();
            copy.set_operand(1, choose(address, unused));
            // Its scopes say what its old address cannot alias.
            ["alias.scope", "noalias"].into_iter().for_each(|kind| copy.set_metadata(kind, None));
            b.insert(copy);
            store.erase();
        }
        for phi in join.phis() {
            let incoming = phi.incoming();
            let position =
                |block| incoming.iter().position(|it| it.1 == block).expect("both lead to the join");
            let [from_body, from_head] = [body, head].map(position);
            phi.set_operand(from_head as u32, choose(incoming[from_body].0, incoming[from_head].0));
        }
        branch.set_operand(0, Value::bool(head.successors()[0] == join));
    }
}

fn is_only_way_in(head: Block, body: Block) -> bool {
    head.function().blocks().into_iter().all(|it| it == head || !it.successors().contains(&body))
}
