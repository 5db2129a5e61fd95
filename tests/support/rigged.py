import random


class Rigged(random.Random):
    """Stands in for the system's generator, with the results that a test has asked for."""

    def __init__(self, *results):
        super().__init__(1)
        self.results = list(results)

    def next(self, *results):
        self.results += results

    def choice(self, options):
        return str(self.results.pop(0)) if self.results else super().choice(options)

    def randint(self, low, high):
        return self.results.pop(0) if self.results else super().randint(low, high)

    def getrandbits(self, bits):
        if not self.results:
            return super().getrandbits(bits)
        first, second = self.results.pop(0)
        return 6 * (first - 1) + second - 1
