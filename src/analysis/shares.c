#include "analysis/shares.h"

static int by_pct(const void *a, const void *b, void *unused)
{
    const struct ks_share *x = a;
    const struct ks_share *y = b;
    int order = KS_ORDER(y->pct, x->pct);

    (void)unused;
    return order ? order : KS_ORDER(x->verdict, y->verdict);
}

static struct ks_share *share_for(ks_shares *shares, const struct ks_verdict *verdict)
{
    KS_EACH (share, *shares)
        if (share->verdict->bound == verdict->bound && share->verdict->limiter == verdict->limiter)
            return share;
    KS_PUSH(*shares, {.verdict = verdict});
    return &shares->at[shares->count - 1];
}

ks_shares ks_shares_of(const struct ks_run *run)
{
    ks_shares shares = {0};

    for (size_t i = 0; run->diagnosis.verdicts && i < run->selection.kernels.count; i++) {
        struct ks_share *share = share_for(&shares, &run->diagnosis.verdicts[i]);

        share->kernels++;
        share->pct +=
            100 * fmax(run->selection.kernels.at[i].total_ns, 0) / run->selection.total_ns;
    }
    KS_SORT(shares, by_pct, NULL);
    return shares;
}
