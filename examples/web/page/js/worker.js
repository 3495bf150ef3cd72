// The worker holds the networks, so that the page never waits for them. It does the jobs of
// bindings/jobs.hpp one at a time, in the order in which they were asked for.

import start from "../glassnet.js";

const starting = start();

self.onmessage = async ({ data: { id, job, request } }) => {
    try {
        const library = await starting;
        const report = (progress) => self.postMessage({ id, progress });
        const began = performance.now();
        const answer = library.run(job, { ...request, report });
        self.postMessage({ id, answer: { ...answer, milliseconds: performance.now() - began } });
    } catch (error) {
        self.postMessage({
            id,
            answer: { error: `the network cannot run here: ${error.message}` },
        });
    }
};
