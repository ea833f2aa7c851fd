from balcao.bot.cli import main

main()
