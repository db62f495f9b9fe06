pub(super) mod brain;
