import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Runs a class on the board in dev/stdin: once, or anew for each byte of input.
 *
 * <p>It is compiled beside the solution, whose classes could hide any that it does not import.
 */
class PuzzleStressHarness {
    /** Standard output, which stays open when a program closes it. */
    static final OutputStream OUT =
            new FileOutputStream(FileDescriptor.out) {
                @Override
                public void close() {}
            };

    public static void main(String[] args) throws Exception {
        FileInputStream nudges = new FileInputStream(FileDescriptor.in);
        try {
            if (args[2].equals("once")) {
                run(args[0], args[1]);
            } else {
                for (say("done"); nudges.read() >= 0; say("done")) {
                    run(args[0], args[1]);
                }
            }
        } catch (InvocationTargetException thrown) {
            fail(thrown.getCause());
        }
        System.exit(0);
    }

    /** A new class loader gives the solution new static fields. */
    static void run(String name, String form) throws Exception {
        byte[] input = Files.readAllBytes(Paths.get("dev/stdin"));
        System.setIn(new ByteArrayInputStream(input));
        URL[] here = {Paths.get("warm").toUri().toURL(), Paths.get("").toUri().toURL()};
        ClassLoader platform = ClassLoader.getSystemClassLoader().getParent();
        try (URLClassLoader loader = new URLClassLoader(here, platform)) {
            if (form.equals("program")) {
                System.setOut(new PrintStream(OUT));
                start(loader.loadClass(name));
            } else {
                System.setOut(new Silence());
                call(loader.loadClass(name), board(new String(input, "UTF-8"), form));
            }
        }
    }

    static void start(Class<?> program) throws Exception {
        Error exited = new Error();
        IntConsumer exit =
                status -> {
                    if (status != 0) {
                        System.exit(status);
                    }
                    throw exited;
                };
        System.getProperties().put("puzzle.exit", exit);
        Method main = program.getMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException thrown) {
            if (thrown.getCause() != exited) {
                throw thrown;
            }
        }
    }

    static Object board(String input, String form) {
        String[] lines = input.split("\n");
        String[] rows = Arrays.copyOfRange(lines, 1, lines.length);
        if (form.equals("strings")) {
            return rows;
        }
        int[][] numbers = new int[rows.length][rows[0].length()];
        for (int row = 0; row < rows.length; row++) {
            for (int col = 0; col < rows[row].length(); col++) {
                numbers[row][col] = rows[row].charAt(col) - '0';
            }
        }
        return numbers;
    }

    static void call(Class<?> owner, Object board) throws Exception {
        Method solution;
        try {
            solution = owner.getDeclaredMethod("solution", board.getClass());
        } catch (NoSuchMethodException missing) {
            say("no function");
            return;
        }
        solution.setAccessible(true);
        Object instance = null;
        if (!Modifier.isStatic(solution.getModifiers())) {
            Constructor<?> constructor = owner.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        Object answer = solution.invoke(instance, board);
        String quote = answer instanceof String ? "\"" : "";
        say("returned " + quote + answer + quote);
    }

    static void say(String text) throws Exception {
        OUT.write(("\n@puzzle-stress " + text + "\n").getBytes("UTF-8"));
    }

    /** Reports an exception without the frames that led into the solution. */
    static void fail(Throwable error) {
        System.err.println(error);
        for (StackTraceElement frame : error.getStackTrace()) {
            if (frame.getClassName().contains(".reflect.")) {
                break;
            }
            System.err.println("    at " + frame);
        }
        System.exit(1);
    }

    /** Debug printing would only cost time. */
    static class Silence extends PrintStream {
        Silence() {
            super(OUT);
        }

        @Override
        public void write(int letter) {}

        @Override
        public void write(byte[] bytes, int start, int length) {}

        @Override
        public void print(String text) {}
    }
}
