/* The populations that were seen on the way to the generation shown. */

/** @import { Sample } from '../common/types.js' */

const MAX_SAMPLES = 600;

export class PopulationHistory {
    /** In the order of their generations. @type {Sample[]} */
    samples = [];

    /** Takes those that come after all it has. @param {Sample[]} samples */
    add(samples) {
        for (const { generation, population } of samples)
            if (generation > (this.samples.at(-1)?.generation ?? -1n))
                this.samples.push({ generation, population });
        if (this.samples.length > MAX_SAMPLES) this.#downsample();
    }

    /** @param {Sample} last */
    endAt(last) {
        while ((this.samples.at(-1)?.generation ?? -1n) > last.generation) this.samples.pop();
        this.add([last]);
    }

    /** Keeps the first sample in each of some equal spans, so that they stay evenly spread. */
    #downsample() {
        const first = this.samples[0].generation;
        const length = this.samples[this.samples.length - 1].generation - first;
        /** @param {Sample} sample */
        const span = (sample) => ((sample.generation - first) * BigInt(MAX_SAMPLES / 2)) / length;
        this.samples = this.samples.filter(
            (sample, i, all) => !i || span(sample) > span(all[i - 1]),
        );
    }
}
