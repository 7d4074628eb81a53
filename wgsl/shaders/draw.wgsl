// Returns the operands of a row. DRAW is the call of one distribution, on the sample's index.
fn draw(row: u32) -> Operands {
    let low = params.origin.x + row;
    let index = vec2u(low, params.origin.y + u32(low < row));
    return narrow_operands(DRAW);
}
