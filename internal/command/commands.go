package command

// rootSpec is the whole command line. Help, completion, the manual page and the
// docs derive from it. It is set in init only because help refers back to it.
var rootSpec spec

func init() {
	rootSpec = spec{
		name: "runctx", summary: "tell where a program runs, who started it and what it can do there",
		help:   "With no command, prints the verdict: local, remote or uncertain, with every signal that fired.",
		define: verdictCommand, commands: commands,
	}
}

var commands = []spec{
	{
		name: "report", summary: "print every fact",
		help:   "The text form is the page to paste into a bug report. The JSON form also holds the evidence.",
		define: reportCommand,
	},
	{
		name: "explain", args: "[FACT]", summary: "show the evidence that was used, and what was set aside",
		define: explainCommand, complete: completeFact,
	},
	{
		name: "get", args: "FACT...", summary: "print one line for each fact, an empty one for none",
		help:   "Colour and links are judged for standard output. Inside $(...), pass --stream stderr.",
		define: getCommand, complete: completeFacts,
	},
	{
		name: "is", args: "local|remote|uncertain | FACT [VALUE]", summary: "test a fact, in silence",
		help: "Exits 0 for yes and 1 for no. Without VALUE, yes is anything but empty, false and none, and advice that is unknown exits 3. " +
			`"runctx is agents ID" tests whether ID is among the agents.`,
		define: isCommand, complete: completeIs,
	},
	{
		name: "can", args: "prompt|browser|loopback|hyperlinks|color", summary: "test a piece of advice, in silence",
		help:   "Exits 0 for yes, 1 for no and 3 for unknown.",
		define: canCommand, complete: completeCan,
	},
	{
		name: "snapshot", summary: "print all that detection reads, masked",
		help:   "Attach it to a bug report, or keep it from start-up. --from replays it.",
		define: snapshotCommand,
	},
	{
		name: "list", args: "[FACT]", summary: "list everything that can be recognised",
		define: listCommand, complete: completeFact,
	},
	{name: "hook", summary: "answer a plugin hook under any AI coding host", commands: hookCommands},
	{name: "state", summary: "keep a plugin's values, one file for each key", commands: stateCommands},
	{
		name: "completion", args: "bash|zsh|fish", summary: "print a shell's completion script",
		define: completionCommand, complete: completeShell,
	},
	{name: "help", args: "[COMMAND...]", summary: "describe a command", define: helpCommand, complete: completeCommands},
}

var hookCommands = []spec{
	{
		name: "reply", summary: "print a fixed reply in the calling host's format",
		help:   "Reads the host's payload on standard input. Always exits 0.",
		define: replyCommand,
	},
	{
		name: "run", args: "-- COMMAND...", summary: "let a program answer; if it fails, give no opinion",
		help:   "COMMAND gets the Event on standard input, and prints a Reply or nothing. Always exits 0.",
		define: runCommand,
	},
	{
		name: "guard", args: "-- COMMAND...", summary: "let a program answer; if it fails, deny",
		help:   "Like run, but a failure denies the tool or prompt, with COMMAND's standard error in the reason.",
		define: guardCommand,
	},
	{
		name: "test", args: "-- COMMAND...", summary: "run a program as every host would, and show what each honours",
		help:   "State goes to a throw-away folder. Exits 1 if COMMAND failed anywhere.",
		define: testCommand,
	},
	{
		name: "config", args: "-- COMMAND...", summary: "print the entry for one host's settings",
		help:   "Says on standard error where the entry goes. Edits nothing.",
		define: configCommand,
	},
	{
		name: "package", args: "-- COMMAND...", summary: "write a plugin folder that the hosts can install",
		help:   "Arguments that are relative paths of files are copied in. A folder that runctx did not write is never overwritten.",
		define: packageCommand,
	},
}

var stateCommands = []spec{
	{name: "dir", summary: "print the plugin's folder", define: stateDirCommand},
	{name: "get", args: "KEY", summary: "print a value as it was stored; exit 1 if there is none", define: stateGetCommand},
	{name: "set", args: "KEY [VALUE]", summary: "store VALUE, or standard input, atomically", define: stateSetCommand},
	{name: "delete", args: "KEY", summary: "remove a key", define: stateDeleteCommand},
	{name: "list", summary: "print the keys", define: stateListCommand},
}
