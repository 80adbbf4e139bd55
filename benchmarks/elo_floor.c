/* The floor for the Elo kernel: a plain loop that fills the same ledger. */
#include <math.h>
#include <stdint.h>

void rate(int64_t n, double scale, const int64_t *player_1, const int64_t *player_2, const double *score_1,
          const double *k, double *ratings, double *before_1, double *before_2, double *after_1,
          double *after_2, double *expected_1) {
    for (int64_t i = 0; i < n; i++) {
        double one = before_1[i] = ratings[player_1[i]];
        double two = before_2[i] = ratings[player_2[i]];
        double expected = expected_1[i] = 1 / (1 + pow(10, (two - one) / scale));
        double change = k[i] * (score_1[i] - expected);
        after_1[i] = ratings[player_1[i]] = one + change;
        after_2[i] = ratings[player_2[i]] = two - change;
    }
}
