// Accounting: running balances, which start again wherever the account changes, within each group's entries.
kernel void balances(global int *out, global const int *amounts, global const int *accounts)
{
    local int sums[2][256], owners[256];
    int me = get_local_id(0), from = 0;
    sums[0][me] = amounts[get_global_id(0)];
    owners[me] = accounts[get_global_id(0)];
    for (int reach = 1; reach < 256; reach *= 2, from ^= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        bool joins = me >= reach && owners[me - reach] == owners[me];
        sums[from ^ 1][me] = sums[from][me] + (joins ? sums[from][me - reach] : 0);
    }
    out[get_global_id(0)] = sums[from][me];
}
