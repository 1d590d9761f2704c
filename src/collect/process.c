#include "collect/process.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"

static const int stopping[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

static sigset_t held_signals(void)
{
    sigset_t set;

    sigemptyset(&set);
    sigaddset(&set, SIGCHLD);
    for (size_t i = 0; i < KS_COUNT(stopping); i++) {
        struct sigaction action;

        if (!sigaction(stopping[i], NULL, &action) && action.sa_handler != SIG_IGN) /* nohup */
            sigaddset(&set, stopping[i]);
    }
    return set;
}

void ks_signals_hold(void)
{
    sigset_t held = held_signals();

    sigprocmask(SIG_BLOCK, &held, NULL);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
}

void ks_signals_release(void)
{
    sigset_t held = held_signals();

    sigprocmask(SIG_UNBLOCK, &held, NULL);
}

bool ks_interrupted(void)
{
    sigset_t pending;
    bool found = false;

    sigpending(&pending);
    for (size_t i = 0; i < KS_COUNT(stopping); i++)
        found |= sigismember(&pending, stopping[i]) == 1;
    return found;
}

void ks_command_add(struct ks_command *command, const char *format, ...)
{
    va_list args;
    char *word;

    va_start(args, format);
    if (vasprintf(&word, format, args) < 0)
        ks_out_of_memory();
    va_end(args);
    KS_PUSH(command->words, word);
}

void ks_command_add_all(struct ks_command *command, const char *const *words)
{
    for (; *words; words++)
        KS_PUSH(command->words, ks_strdup(*words));
}

void ks_buf_command(struct ks_buf *text, const struct ks_command *command)
{
    if (command->variable) {
        ks_buf_printf(text, "%s=", command->variable);
        ks_buf_shell_word(text, command->value);
    }
    KS_EACH (word, command->words) {
        if (command->variable || word > command->words.at)
            ks_buf_putc(text, ' ');
        ks_buf_shell_word(text, *word);
    }
}

void ks_command_free(struct ks_command *command)
{
    KS_EACH (word, command->words)
        free(*word);
    free(command->words.at);
    free(command->variable);
    free(command->value);
    *command = (struct ks_command){0};
}

/* Returns an error number, as posix_spawn() does. */
static int start(struct ks_command *command, pid_t *child)
{
    char *setting =
        command->variable ? ks_format("%s=%s", command->variable, command->value) : NULL;
    KS_VEC(char *) environment = {0};
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    sigset_t none;

    for (char **entry = environ; *entry; entry++)
        if (!setting || strncmp(*entry, setting, strlen(command->variable) + 1) != 0)
            KS_PUSH(environment, *entry);
    KS_PUSH(environment, setting);
    KS_PUSH(environment, NULL);
    KS_PUSH(command->words, NULL);
    command->words.count--;

    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawn_file_actions_init(&files);
    if (command->stdout_to_stderr)
        posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);

    char **words = command->words.at;
    int error = posix_spawnp(child, words[0], &files, &attributes, words, environment.at);
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
    free(environment.at);
    free(setting);
    return error;
}

/* Returns the child's wait status. A signal that came meanwhile is left pending. */
static int finish(pid_t child)
{
    sigset_t held = held_signals();
    int received = 0;
    int status = 0;

    while (!waitpid(child, &status, WNOHANG)) {
        siginfo_t info;
        int number = sigwaitinfo(&held, &info);

        if (number < 0 || number == SIGCHLD)
            continue;
        received = number;
        if (info.si_code != SI_KERNEL || number == SIGHUP) /* the keyboard's reach the child too */
            kill(child, number);
    }
    if (received)
        raise(received);
    return status;
}

int ks_command_run(struct ks_command *command, struct ks_error *err)
{
    pid_t child;

    errno = start(command, &child);
    if (errno)
        return ks_fail_errno(err, command->words.at[0]);

    int status = finish(child);
    if (ks_interrupted()) /* whatever its status, the run may have been cut short */
        return ks_fail(err, "interrupted");
    if (WIFSIGNALED(status))
        return ks_fail(err, "the run ended on signal %d (%s)", WTERMSIG(status),
                       strsignal(WTERMSIG(status)));
    if (WEXITSTATUS(status))
        return ks_fail(err, "the run ended with exit status %d", WEXITSTATUS(status));
    return 0;
}

/* `path` if it can be run; otherwise frees it. */
static char *if_runnable(char *path)
{
    if (!access(path, X_OK) && !ks_path_is_dir(path))
        return path;
    free(path);
    return NULL;
}

char *ks_program_find(const char *name)
{
    const char *search = getenv("PATH");
    char *found = NULL;

    if (strchr(name, '/'))
        return if_runnable(ks_strdup(name));
    for (struct ks_str rest = ks_str_of(search ? search : "/usr/bin:/bin"); rest.size && !found;) {
        struct ks_str folder = ks_str_cut(&rest, ':');

        found =
            if_runnable(ks_format("%.*s%s/%s", KS_STR_ARGS(folder), folder.size ? "" : ".", name));
    }
    return found;
}
