import math


def odds(candidates, transcript):
    best = candidates[0]
    return (best.score - 0.7 * best.free_score) / math.sqrt(max(len(best.said), 1)) * 3 + 2
