package lamina.table.format;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.xml.stream.XMLEventFactory;
import javax.xml.stream.XMLEventReader;
import javax.xml.stream.XMLEventWriter;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.events.Attribute;
import javax.xml.stream.events.StartElement;
import javax.xml.stream.events.XMLEvent;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.dhatim.fastexcel.reader.CellRangeAddress;

/** Finds in a workbook's XML what fastexcel does not give: merged cells, uncalculated formulas and ISO dates. */
final class WorkbookScan {
    /** What one sheet holds. */
    static final class SheetFacts {
        final List<CellRangeAddress> merged = new ArrayList<>();
        private boolean isoDates;
        private boolean emptyResult;
        private boolean otherThanZero;
    }

    private final XMLInputFactory xml = XMLInputFactory.newFactory();
    private final Map<String, SheetFacts> sheets = new HashMap<>();
    private final byte[] readable;
    private boolean recalculates;

    WorkbookScan(byte[] workbook) throws IOException, XMLStreamException {
        xml.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        try (ZipFile zip = ZipFile.builder().setByteArray(workbook).get()) {
            List<ZipArchiveEntry> parts = Collections.list(zip.getEntries());
            Map<String, String> sheetIds = new HashMap<>();
            for (ZipArchiveEntry part : parts) {
                if (fileName(part.getName()).matches("workbook\\d*\\.xml(?:\\.rels)?")) {
                    scanIndex(zip.getInputStream(part), sheetIds);
                }
            }
            Set<String> dated = new HashSet<>();
            for (ZipArchiveEntry part : parts) {
                String id = sheetIds.get(fileName(part.getName()));
                if (id != null) {
                    SheetFacts sheet = scanSheet(zip.getInputStream(part));
                    sheets.put(id, sheet);
                    dated.addAll(sheet.isoDates ? Set.of(part.getName()) : Set.of());
                }
            }
            readable = dated.isEmpty() ? workbook : withDatesAsText(zip, dated);
        }
    }

    /** The workbook, with each cell of the type "d", which fastexcel refuses, made a cell of text. */
    byte[] readable() {
        return readable;
    }

    List<CellRangeAddress> merged(String sheetId) {
        return sheets.getOrDefault(sheetId, new SheetFacts()).merged;
    }

    /** Programs that write formulas save them with no value, or save all with 0 and ask for a recalculation. */
    boolean isUncalculated(String sheetId) {
        SheetFacts sheet = sheets.getOrDefault(sheetId, new SheetFacts());
        return sheet.emptyResult || (recalculates && !sheet.otherThanZero);
    }

    private static String fileName(String part) {
        return FilenameUtils.getName(part);
    }

    private void scanIndex(InputStream part, Map<String, String> sheetIds) throws XMLStreamException {
        for (XMLStreamReader in = xml.createXMLStreamReader(part); nextElement(in); ) {
            if (attribute(in, "Type").endsWith("/worksheet")) {
                sheetIds.put(fileName(attribute(in, "Target")), attribute(in, "Id"));
            }
            recalculates |= attribute(in, "fullCalcOnLoad").matches("1|true");
        }
    }

    private SheetFacts scanSheet(InputStream part) throws XMLStreamException {
        SheetFacts sheet = new SheetFacts();
        String type = "";
        boolean formula = false;
        for (XMLStreamReader in = xml.createXMLStreamReader(part); nextElement(in); ) {
            String element = in.getLocalName();
            if (formula) {
                String value = element.equals("v") ? in.getElementText() : "";
                sheet.emptyResult |= value.isEmpty() && !element.equals("is") && !type.equals("str");
                sheet.otherThanZero |= !value.equals("0");
            }
            // Extensions, such as sparklines, have formulas of their own in another namespace.
            formula =
                    element.equals("f") && String.valueOf(in.getNamespaceURI()).contains("spreadsheetml");
            if (element.equals("c")) {
                type = attribute(in, "t");
                sheet.isoDates |= type.equals("d");
            } else if (element.equals("mergeCell")) {
                sheet.merged.add(CellRangeAddress.valueOf(attribute(in, "ref")));
            }
        }
        sheet.emptyResult |= formula;
        return sheet;
    }

    private static boolean nextElement(XMLStreamReader in) throws XMLStreamException {
        while (in.hasNext()) {
            if (in.next() == XMLStreamReader.START_ELEMENT) {
                return true;
            }
        }
        return false;
    }

    private static String attribute(XMLStreamReader in, String name) {
        return Objects.toString(in.getAttributeValue(null, name), "");
    }

    private byte[] withDatesAsText(ZipFile zip, Set<String> dated) throws IOException, XMLStreamException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(bytes)) {
            for (ZipArchiveEntry part : Collections.list(zip.getEntries())) {
                out.putNextEntry(new ZipEntry(part.getName()));
                if (dated.contains(part.getName())) {
                    copyWithDatesAsText(zip.getInputStream(part), CloseShieldOutputStream.wrap(out));
                } else {
                    zip.getInputStream(part).transferTo(out);
                }
            }
        }
        return bytes.toByteArray();
    }

    private void copyWithDatesAsText(InputStream part, OutputStream copy) throws XMLStreamException {
        XMLEventFactory events = XMLEventFactory.newFactory();
        XMLEventWriter out = XMLOutputFactory.newFactory().createXMLEventWriter(copy, "UTF-8");
        for (XMLEventReader in = xml.createXMLEventReader(part); in.hasNext(); ) {
            XMLEvent event = in.nextEvent();
            if (event.isStartElement()
                    && event.asStartElement().getName().getLocalPart().equals("c")) {
                StartElement cell = event.asStartElement();
                List<Attribute> attributes = new ArrayList<>();
                cell.getAttributes()
                        .forEachRemaining(attribute -> attributes.add(
                                attribute.getValue().equals("d") ? events.createAttribute("t", "str") : attribute));
                event = events.createStartElement(cell.getName(), attributes.iterator(), cell.getNamespaces());
            }
            out.add(event);
        }
        out.close();
    }
}
