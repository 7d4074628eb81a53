// Each invocation multiplies one block of factors, from left to right.

struct Params {
    start: u32,
    count: u32,
}

fn work(lane: u32) {
    let first = lane * BLOCK_LENGTH;
    if first >= params.count {
        return;
    }
    var product = $reduce.Factor(vec2u(), vec2u());
    for (var element = first; element < min(first + BLOCK_LENGTH, params.count); element++) {
        let i = (params.start + element) * PARTS;
        var im = vec2u();
        if PARTS == 2u {
            im = encoding(i + 1u);
        }
        let factor = $reduce.Factor(encoding(i), im);
        if element == first {
            product = factor;
        } else {
            product = $reduce.Times(product, factor);
        }
    }
    partials[lane] = product;
}

fn encoding(i: u32) -> vec2u {
    return vec2u($arrays.Pick(x[i / PER_WORD], i)) & WORD_MASK;
}

@group(0) @binding(0) var<storage, read> x: array<$word>;
@group(0) @binding(1) var<storage, read_write> partials: array<$reduce.Partial>;
@group(0) @binding(2) var<uniform> params: Params;
