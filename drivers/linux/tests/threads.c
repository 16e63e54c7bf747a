/* Threads and forked children on one device. Also runs on the host, against the simulator. */
#include <pthread.h>
#include <semaphore.h>
#include <sys/file.h>

#include "guest.h"

static sem_t holding, released;
static int order[4], served;

static pthread_t start(void *(*body)(void *), void *context)
{
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, body, context) == 0);
    return thread;
}

static void nothing(void *context)
{
    (void)context;
}

static void *work(void *context)
{
    for (int i = 0; i < 3; i++)
        EXPECT(run_generator(context, i % 2 ? nothing : NULL, NULL), ZECC_OK);
    return NULL;
}

static void check_threads(void)
{
    static char *const names[] = {"B-163", "K-163", "B-233", "K-233"};
    pthread_t threads[8];
    for (size_t i = 0; i < COUNT(threads); i++)
        threads[i] = start(work, names[i % COUNT(names)]);
    for (size_t i = 0; i < COUNT(threads); i++)
        pthread_join(threads[i], NULL);
}

static void linger(void *context)
{
    (void)context;
    sem_post(&holding);
    sem_wait(&released);
}

static void *hold(void *context)
{
    EXPECT(run_generator("B-163", linger, context), ZECC_OK);
    return NULL;
}

static pthread_t start_holder(void)
{
    const pthread_t holder = start(hold, NULL);
    sem_wait(&holding);
    return holder;
}

static void release(pthread_t holder)
{
    sem_post(&released);
    pthread_join(holder, NULL);
}

static void expect_locked(void *context)
{
    (void)context;
    zecc_set_timeout(dev, 200);
    EXPECT(exercise_ecdh(dev), ZECC_ERR_LOCKED);
    zecc_set_timeout(dev, ZECC_DEFAULT_TIMEOUT_US);
}

static void expect_answer(void *context)
{
    (void)context;
    EXPECT(exercise_ecdh(dev), ZECC_OK);
}

/* The holder does not exist in the child. Over UIO, its process still has the core. */
static void check_fork_during_command(void)
{
    const pthread_t holder = start_holder();
    expect_locked(NULL);
    if (board.driver == ZECC_LINUX_UIO)
        expect_end(spawn(expect_locked, NULL), 0);
    const pid_t child = spawn(expect_answer, NULL);
    release(holder);
    expect_end(child, 0);
}

static void note_order(void *number)
{
    order[served++] = (int)(intptr_t)number;
}

static void *queue_up(void *number)
{
    EXPECT(run_generator("B-163", note_order, number), ZECC_OK);
    return NULL;
}

static void check_thread_order(void)
{
    pthread_t threads[COUNT(order)];
    const pthread_t holder = start_holder();
    for (size_t i = 0; i < COUNT(threads); i++) {
        threads[i] = start(queue_up, (void *)i);
        usleep(5000);
    }
    pthread_cancel(threads[1]); /* which must not cost the others their turns */
    release(holder);
    for (size_t i = 0; i < COUNT(threads); i++) {
        pthread_join(threads[i], NULL);
        CHECK(order[i] == (int)i);
    }
}

static int turns[2];

static void report_order(void *number)
{
    CHECK(write(turns[1], number, 1) == 1);
}

static void queue_process(void *number)
{
    EXPECT(run_generator("B-163", report_order, number), ZECC_OK);
}

static void check_process_order(void)
{
    const int fd = open(board.path, O_RDWR);
    char letters[] = "abcdefg", seen[sizeof letters] = "";
    pid_t children[sizeof letters - 1];

    CHECK(pipe(turns) == 0 && flock(fd, LOCK_EX) == 0);
    expect_locked(NULL);
    for (size_t i = 0; i < COUNT(children); i++) {
        children[i] = spawn(queue_process, &letters[i]);
        usleep(20000);
    }
    /* One that dies in the queue leaves it; one that is stopped is passed over in the end. */
    kill(children[1], SIGKILL);
    kill(children[3], SIGSTOP);
    expect_end(children[1], SIGKILL);
    flock(fd, LOCK_UN);
    for (size_t i = 0; i < COUNT(children); i++) {
        if (i != 1 && i != 3)
            expect_end(children[i], 0);
    }
    kill(children[3], SIGCONT);
    expect_end(children[3], 0);
    CHECK(read(turns[0], seen, sizeof seen) > 0 && strcmp(seen, "acefgd") == 0);
}

static void sleep_on(void *context)
{
    (void)context;
    sleep(3);
}

static void die_with_heir(void *context)
{
    start_holder();
    spawn(sleep_on, context);
    usleep(10000);
    raise(SIGKILL);
}

/* A caller that dawdles has no hold on the module, even with every place of the file taken. */
static void check_dawdlers(void)
{
    pthread_t holders[20];
    for (size_t i = 0; i < COUNT(holders); i++)
        holders[i] = start_holder();
    expect_answer(NULL);
    expect_end(spawn(expect_answer, NULL), 0);
    for (size_t i = 0; i < COUNT(holders); i++)
        sem_post(&released);
    for (size_t i = 0; i < COUNT(holders); i++)
        pthread_join(holders[i], NULL);
}

static void open_and_answer(void *context)
{
    zecc_linux own;
    EXPECT(zecc_linux_open(&own, NULL), ZECC_OK);
    EXPECT(exercise_ecdh(&own.device), ZECC_OK);
    zecc_linux_close(&own);
    expect_answer(context);
}

/* A link that is opened twice, or whose memory goes while it is open, must not harm a fork. */
static void check_unclosed_links(void)
{
    zecc_linux *link =
        mmap(NULL, sizeof *link, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    EXPECT(zecc_linux_open(link, NULL), ZECC_OK);
    EXPECT(zecc_linux_open(link, NULL), ZECC_OK);
    EXPECT(exercise_ecdh(&link->device), ZECC_OK);
    expect_end(spawn(open_and_answer, NULL), 0);
    memset(link, 0xa5, sizeof *link);
    expect_end(spawn(open_and_answer, NULL), 0);
    munmap(link, sizeof *link);
    expect_end(spawn(open_and_answer, NULL), 0);
}

int main(void)
{
    sem_init(&holding, 0, 0);
    sem_init(&released, 0, 0);
    open_board();
    check_threads();
    if (board.driver == ZECC_LINUX_MODULE)
        check_dawdlers();
    else
        check_fork_during_command();
    if (board.driver == ZECC_LINUX_UIO) {
        check_thread_order();
        check_process_order();
        expect_end(spawn(die_with_heir, NULL), SIGKILL);
    }
    check_unclosed_links();
    expect_clean_core();
    zecc_linux_close(&board);
    expect_end(spawn(nothing, NULL), 0);
    return 0;
}
