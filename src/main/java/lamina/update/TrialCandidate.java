package lamina.update;

import lamina.model.wording.Wording;
import lamina.select.Candidate;
import lamina.select.Described;

/** A candidate of an update that has passed the gate, and may be taken on trial if it wins no bid. */
public record TrialCandidate(Candidate candidate) implements Described {
    @Override
    public String describe() {
        return "applicant for a trial: " + Wording.of(candidate.feature());
    }
}
