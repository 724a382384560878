package lamina.model.file;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import lamina.model.Model;
import lamina.model.provenance.Version;
import lamina.table.AtomicFile;
import lamina.table.InputException;

/** A model as JSON. The file is data: reading it makes the records of this package and nothing else. */
public final class ModelFile {
    public static final int FORMAT = 2;
    private static final int MAX_BYTES = 64 << 20;
    private static final String REMEDY = " Use a file that \"lamina learn\" wrote.";

    private ModelFile() {}

    /** Writes the file whole or not at all. Equal models give equal bytes. */
    public static void save(Model model, Path file) {
        String text = text(model);
        if (text.getBytes(StandardCharsets.UTF_8).length > MAX_BYTES) {
            throw new InputException(file + ": the model would take more than the limit of " + (MAX_BYTES >> 20)
                    + " MB. Learn from fewer columns or classes.");
        }
        AtomicFile.write(file, text);
    }

    /** Does ahead of time the setting up that the first save would have to do. */
    public static void prepare() {
        ModelJson.MAPPER.writerFor(Model.class);
    }

    public static String text(Model model) {
        ObjectNode root = ModelJson.MAPPER.createObjectNode().put("format", FORMAT);
        root.setAll(ModelJson.MAPPER.<ObjectNode>valueToTree(model));
        return JsonLayout.of(root);
    }

    public static Model load(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new InputException(
                        file + ": this is larger than a model's limit of " + (MAX_BYTES >> 20) + " MB." + REMEDY);
            }
            return parse(bytes, file.toString());
        } catch (IOException e) {
            throw InputException.of(file.toString(), "read", e);
        }
    }

    /** The model that {@link #text} gave. Messages call it by this name. */
    public static Model parse(String text, String name) {
        return parse(text.getBytes(StandardCharsets.UTF_8), name);
    }

    private static Model parse(byte[] bytes, String file) {
        try {
            Model model = format(file, bytes) == FORMAT
                    ? ModelJson.MAPPER.readValue(bytes, Model.class)
                    : ModelJson.MAPPER.treeToValue(
                            Migrations.fromFormat1(ModelJson.MAPPER.readTree(bytes)), Model.class);
            ModelCheck.check(
                    model, problem -> new InputException(file + ": this model is damaged: " + problem + "." + REMEDY));
            return model;
        } catch (JsonProcessingException e) {
            throw new InputException(file + line(e) + ": " + problem(e) + "." + REMEDY, e);
        } catch (IOException e) {
            throw InputException.of(file, "read", e);
        }
    }

    /** Looks at the format alone, since nothing else in a newer file need make sense to this version. */
    private static int format(String file, byte[] bytes) throws IOException {
        int format = 0;
        try (JsonParser parser = ModelJson.MAPPER.createParser(bytes)) {
            if (parser.nextToken() == JsonToken.START_OBJECT) {
                while (format == 0 && parser.nextToken() == JsonToken.FIELD_NAME) {
                    if (parser.nextToken() == JsonToken.VALUE_NUMBER_INT && "format".equals(parser.currentName())) {
                        format = parser.getIntValue();
                    }
                    parser.skipChildren();
                }
            }
        }
        if (format < 1) {
            throw new InputException(file + ": this is not a lamina model." + REMEDY);
        } else if (format > FORMAT) {
            throw new InputException(file + ": this model has format " + format + ", and lamina " + Version.current()
                    + " reads formats up to " + FORMAT + ". Use a newer lamina.");
        }
        return format;
    }

    private static String line(JsonProcessingException e) {
        JsonLocation place = e.getLocation();
        return place == null || place.getLineNr() < 1 ? "" : ":" + place.getLineNr();
    }

    private static String problem(JsonProcessingException e) {
        if (e instanceof StreamConstraintsException || e.getCause() instanceof StreamConstraintsException) {
            return "this is past a model's limit of " + ModelJson.MAX_NESTING
                    + " levels of nesting, or has an overlong value";
        } else if (e instanceof JsonMappingException mapping && !(e.getCause() instanceof JsonProcessingException)) {
            String path = mapping.getPath().stream()
                    .map(step -> step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName())
                    .collect(Collectors.joining());
            return "this model is damaged: " + (path.isEmpty() ? "its end" : path.substring(1))
                    + " is absent, unknown or of the wrong kind";
        }
        return "this is not a lamina model, or it is cut short: it is not valid JSON";
    }
}
