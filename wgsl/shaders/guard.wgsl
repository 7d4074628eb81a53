
// The entry point of all of Argand's own shaders. Each workgroup signs a receipt once all its lanes have finished.
@group(0) @binding(31) var<storage, read_write> receipts: array<atomic<u32>>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) member: u32) {
    let group = id.y * groups.x + id.x;
    work(group * WORKGROUP_SIZE + member);
    workgroupBarrier();
    if member == WORKGROUP_SIZE - 1u {
        // A GPU takes the additions to one line of its cache in turn, so they are spread over 32.
        atomicAdd(&receipts[group % 32u * 32u], 1u);
    }
}
