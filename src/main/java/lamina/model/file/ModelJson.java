package lamina.model.file;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import lamina.model.Condition;
import lamina.model.Model;
import lamina.model.Term;
import lamina.model.window.Window;

/** How the records map to JSON. A term, a condition or a window names its kind, from a closed list; a column is just its name. */
final class ModelJson {
    static final int MAX_NESTING = 500;
    static final ObjectMapper MAPPER = mapper();

    private ModelJson() {}

    private static ObjectMapper mapper() {
        JsonFactory factory = JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(MAX_NESTING)
                        .build())
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .build();
        return JsonMapper.builder(factory)
                .addMixIn(Model.class, WithFormat.class)
                .addMixIn(Term.class, TermKind.class)
                .addMixIn(Condition.class, NamedKind.class)
                .addMixIn(Window.class, NamedKind.class)
                .registerSubtypes(kinds(Term.class))
                .registerSubtypes(kinds(Condition.class))
                .registerSubtypes(kinds(Window.class))
                .addModule(new SimpleModule()
                        .addSerializer(Term.Input.class, new InputWriter())
                        .addDeserializer(Term.Input.class, new InputReader()))
                .visibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
                .defaultPropertyInclusion(
                        JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
                .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
                .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
                .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
                .enable(
                        DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES,
                        DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS,
                        DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .build();
    }

    private static NamedType[] kinds(Class<?> sealed) {
        return Arrays.stream(sealed.getPermittedSubclasses())
                .map(kind -> new NamedType(
                        kind,
                        kind.getSimpleName().replaceAll("(?<=.)(?=[A-Z])", "-").toLowerCase(Locale.ROOT)))
                .toArray(NamedType[]::new);
    }

    @JsonIgnoreProperties("format")
    private interface WithFormat {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind", defaultImpl = Term.Input.class)
    private interface TermKind {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
    private interface NamedKind {}

    private static final class InputWriter extends JsonSerializer<Term.Input> {
        @Override
        public void serialize(Term.Input input, JsonGenerator out, SerializerProvider provider) throws IOException {
            out.writeString(input.column());
        }

        @Override
        public void serializeWithType(
                Term.Input input, JsonGenerator out, SerializerProvider provider, TypeSerializer type)
                throws IOException {
            serialize(input, out, provider);
        }
    }

    private static final class InputReader extends JsonDeserializer<Term.Input> {
        @Override
        public Term.Input deserialize(JsonParser in, DeserializationContext context) throws IOException {
            return in.hasToken(JsonToken.VALUE_STRING)
                    ? new Term.Input(in.getText())
                    : (Term.Input) context.handleUnexpectedToken(Term.Input.class, in);
        }
    }
}
