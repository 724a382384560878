package lamina.select;

import java.util.List;

/** A bid that was accepted in this round. */
public record Won(List<Candidate> candidates, double assurance) implements Described, Transient {
    @Override
    public String describe() {
        return "winning bid; " + Described.assurance(assurance);
    }
}
