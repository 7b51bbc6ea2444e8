package dev.kindling.source;

import com.google.common.base.Splitter;
import dev.kindling.error.KindlingException;
import dev.kindling.tree.Trees;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file, a folder or a glob, as the user named it. Text is not resolved until the data is needed, since only another
 * backend may be able to reach it.
 */
public record Location(String text, @Nullable Path given) {
    private static final Pattern URI_TEXT = Pattern.compile("(?s)(jar(?=:\\w+:/)|[a-zA-Z][\\w+.-]+(?=:/)):(.*)");

    /** What the JDK puts into the name of a temporary file or folder. */
    private static final Pattern RANDOM_NUMBER = Pattern.compile("\\d{15,}");

    /** A path, a URI or a glob, which is not looked at yet. */
    public static Location of(String text) {
        return new Location(text, null);
    }

    /** A path of any file system. */
    public static Location of(Path path) {
        return new Location(path.toString(), path);
    }

    /** The path. Text that starts with a scheme is a URI of any installed file system. */
    public Path path() {
        if (given != null) {
            return given;
        }
        KindlingException.require(!text.isEmpty(), "A path cannot be empty.");
        Matcher uri = URI_TEXT.matcher(text);
        try {
            if (!uri.matches()) {
                return Path.of(text);
            }
            // A question mark is a wildcard here, and does not begin a query.
            return Path.of(new URI(
                    new URI(uri.group(1), uri.group(2), null).toASCIIString().replace("?", "%3F")));
        } catch (FileSystemNotFoundException e) {
            throw new KindlingException(
                    "PATH_NOT_FOUND",
                    "No open java.nio file system serves `" + uri.group(1) + ":` paths. Add one to the class path.",
                    e);
        } catch (IllegalArgumentException | URISyntaxException e) {
            throw new KindlingException("PATH_NOT_FOUND", "'" + text + "' is not a path: " + e.getMessage(), e);
        }
    }

    /** The names of some locations, as a plan shows them: without their folders, which differ from machine to machine. */
    public static String describe(List<Location> all) {
        String names = Trees.join(Trees.map(all.subList(0, Math.min(3, all.size())), Location::lastName));
        return "[" + names + (all.size() > 3 ? ", and " + (all.size() - 3) + " more]" : "]");
    }

    private String lastName() {
        String name = Splitter.onPattern("[/\\\\]")
                .omitEmptyStrings()
                .splitToStream(text)
                .reduce((before, last) -> last)
                .orElse(text);
        return RANDOM_NUMBER.matcher(name).replaceAll("*");
    }
}
