package lamina.fit;

import java.util.List;
import lamina.model.Member;

/** A partial map on members, under which a class may be closed. */
public interface Operator {
    /** Its name in a group's production rule. */
    String name();

    /** Where it takes a member: nowhere if it does not apply, and to many members if it is a family such as all shifts. */
    List<Member> images(Member member);

    /** Whether the images of an image are nothing new. */
    default boolean complete() {
        return false;
    }
}
