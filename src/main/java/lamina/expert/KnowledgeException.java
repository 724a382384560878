package lamina.expert;

import java.util.List;
import lamina.select.Described;
import lamina.table.InputException;

/** Something is wrong with a fact. The engine adds the place of the rule that inserted it. */
public final class KnowledgeException extends InputException {
    private static final long serialVersionUID = 1;

    private final transient List<Object> facts;

    public KnowledgeException(Object fact, String message) {
        this(message, List.of(fact));
    }

    private KnowledgeException(String message, List<Object> facts) {
        super(message);
        this.facts = facts;
    }

    public static KnowledgeException contradiction(Object fact, Object other) {
        return new KnowledgeException(
                words(fact) + ", which contradicts that " + words(other) + ". Remove one of them.",
                List.of(fact, other));
    }

    private static String words(Object fact) {
        return fact instanceof Setting setting ? setting.words() : ((Described) fact).describe();
    }

    /** The fact at fault, and then any that it contradicts. */
    public List<Object> facts() {
        return facts;
    }
}
