#include "explore/outcomes.h"

#include <stdlib.h>

enum {
    EXPLAINED_FAILURES = 20, /* several may turn out to have one cause */
    EXPLAINED_OTHERS = 10
};

Outcome *outcomes_find(const Outcomes *outcomes, const Runner *run) {
    for (size_t i = 0; i < outcomes->count; i++)
        if (outcome_matches(outcomes->list[i], run)) return outcomes->list[i];
    return NULL;
}

bool outcomes_have_room(const Outcomes *outcomes, bool for_failure) {
    if (outcomes->count < OUTCOME_LIMIT - 1 && outcomes->kept_size < KEPT_OUTPUT_LIMIT) return true;
    for (size_t i = 0; i < outcomes->count; i++)
        if (outcome_is_failure(outcomes->list[i])) return false;
    return for_failure;
}

void outcomes_add(Outcomes *outcomes, Outcome *outcome) {
    outcomes->list[outcomes->count++] = outcome;
    outcomes->kept_size += outcome->output[0].size + outcome->output[1].size;
}

bool outcomes_want_explanation(const Outcomes *outcomes, size_t index, const Outcome *outcome) {
    size_t alike = 0;
    for (size_t i = 0; i < index; i++)
        alike += outcome_is_failure(outcomes->list[i]) == outcome_is_failure(outcome);
    return alike < (outcome_is_failure(outcome) ? EXPLAINED_FAILURES : EXPLAINED_OTHERS);
}

static int compare_outcomes(const void *a, const void *b) {
    return example_compare(&(*(Outcome *const *)a)->simplest, &(*(Outcome *const *)b)->simplest);
}

void outcomes_sort(Outcomes *outcomes) {
    if (outcomes->count)
        qsort(outcomes->list + 1, outcomes->count - 1, sizeof(Outcome *), compare_outcomes);
}

void outcomes_number_causes(Outcomes *outcomes) {
    unsigned count = 0;
    for (size_t i = 0; i < outcomes->count; i++) {
        Outcome *outcome = outcomes->list[i];
        if (!outcome_is_failure(outcome) || !outcome->explanation.cause) continue;
        for (size_t j = 0; j < i && !outcome->cause; j++)
            if (outcomes->list[j]->explanation.cause == outcome->explanation.cause)
                outcome->cause = outcomes->list[j]->cause;
        if (!outcome->cause) outcome->cause = ++count;
    }
}

void outcomes_free(Outcomes *outcomes) {
    while (outcomes->count)
        outcome_free(outcomes->list[--outcomes->count]);
}
