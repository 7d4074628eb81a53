// Tries consecutive f32 arguments, judges each by the f64 tier, and leaves one tally for each workgroup and part. The
// host adds PARTS, IS_FAST, and the functions evaluate and truth.

struct Params {
    first: i32, // an ordinal: −1 is −0
    count: u32,
    each: u32, // arguments for each invocation
    zero: u32,
}

struct Witness {
    ulps: u32,
    steps: u32,
    offset: u32,
    first_result: u32,
    last_result: u32,
}

struct Tally {
    judged: u32,
    misrounded: u32,
    worst: Witness,
    farthest: Witness,
}

@group(0) @binding(0) var<storage, read_write> tallies: array<array<Tally, PARTS>>;
@group(0) @binding(1) var<uniform> params: Params;

const WORKGROUP_SIZE = 64u;

var<workgroup> of_lanes: array<array<Tally, PARTS>, WORKGROUP_SIZE>;

// A tie goes to the earlier argument.
fn merged(t: Tally, u: Tally) -> Tally {
    var sum = Tally(t.judged + u.judged, t.misrounded + u.misrounded, t.worst, t.farthest);
    let is_worse = u.worst.ulps > t.worst.ulps || (u.worst.ulps == t.worst.ulps && u.worst.offset < t.worst.offset);
    if t.judged == 0u || (u.judged != 0u && is_worse) {
        sum.worst = u.worst;
    }
    let is_farther = u.farthest.steps > t.farthest.steps
        || (u.farthest.steps == t.farthest.steps && u.farthest.offset < t.farthest.offset);
    if t.judged == 0u || (u.judged != 0u && is_farther) {
        sum.farthest = u.farthest;
    }
    return sum;
}

fn work(lane: u32) {
    let group = lane / WORKGROUP_SIZE;
    let member = lane % WORKGROUP_SIZE;
    $barrier = params.zero;
    var own: array<Tally, PARTS>;
    for (var turn = 0u; turn < params.each; turn++) {
        // Neighbouring lanes take neighbouring arguments, which mostly take the same branches.
        let offset = (group * params.each + turn) * WORKGROUP_SIZE + member;
        let ordinal = params.first + i32(offset);
        let x = select(u32(ordinal), u32(~ordinal) | 0x80000000u, ordinal < 0);
        var got = evaluate(x);
        var wide = truth($ulps.Widened(x), lane);
        for (var part = 0u; part < PARTS; part++) {
            let distance = $ulps.Distance(got[part], wide[part]);
            let is_promised = !IS_FAST || ($ulps.IsPlain(x) && $ulps.IsPlain($ulps.Rounded(wide[part])));
            let judged = u32(offset < params.count && is_promised);
            let witness = Witness(distance.ulps, distance.steps, offset, got[0], got[PARTS - 1u]);
            own[part] = merged(own[part], Tally(judged, min(judged, distance.steps), witness, witness));
        }
    }

    of_lanes[member] = own;
    workgroupBarrier();
    if member < PARTS {
        var sum: Tally;
        for (var other = 0u; other < WORKGROUP_SIZE; other++) {
            sum = merged(sum, of_lanes[other][member]);
        }
        tallies[group][member] = sum;
    }
}
