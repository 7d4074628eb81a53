// These structs are those of questions.go.
struct Question {
    a: f32,
    b: f32,
    c: f32,
    special: u32,
    zero: u32,
}

struct Answer {
    sum: f32,
    difference: f32,
    product: f32,
    quotient: f32,
    root: f32,
    rounded: f32,
    sum_lost: f32,
    product_lost: f32,
    kept_product_sum: f32,
    fused: f32,
    fused_lost: f32,
    selected: u32,
    assigned: u32,
}

@group(0) @binding(0) var<storage, read> questions: array<Question>;
@group(0) @binding(1) var<storage, read_write> answers: array<Answer>;

const WORKGROUP_SIZE = 64u;

fn work(lane: u32) {
    for (var row = lane; row < arrayLength(&questions); row += WORKGROUP_SIZE) {
        let q = questions[row];
        $barrier = q.zero;
        let product = $pair.Product(q.a, q.b);

        // Each choice has a computed float on its other side, so the compiler cannot make it one between integers.
        let special = bitcast<f32>(q.special);
        let selected = select(special, q.a * q.c, q.zero != 0u);
        var assigned = q.b * q.c;
        if q.zero == 0u {
            assigned = special;
        }

        answers[row] = Answer(
            q.a + q.b, q.a - q.b, q.a * q.b, q.a / q.b, sqrt(abs(q.a)), round(q.a),
            $pair.Sum(q.a, q.b).Tail, product.Tail, product.Head + q.c,
            fma(q.a, q.b, q.c), fma(q.a, q.b, -product.Head),
            bitcast<u32>(selected), bitcast<u32>(assigned),
        );
    }
}
