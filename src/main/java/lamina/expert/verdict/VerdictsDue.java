package lamina.expert.verdict;

import lamina.select.Transient;

/** The search asks for verdicts on the model as it is now. */
public record VerdictsDue() implements Transient {}
